#include "core/names/Symbols.h"

#include "core/names/Itanium.h"
#include "core/names/Rust.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

/// Longer symbols stay as they are: the demanglers recurse as deep as a name nests.
constexpr std::size_t longestDemangled = 32768;

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// Skips one `h<offset>_` or `v<offset>_<offset>_`.
std::string_view afterCallOffset(std::string_view text)
{
    for (int fields = text.starts_with('v') ? 2 : 1; fields > 0; --fields)
        text.remove_prefix(std::min(text.find('_'), text.size() - 1) + 1);
    return text;
}

/// Spares most symbols a parse. It has no branch, so the compiler vectorises it.
bool mayHaveVariant(std::string_view symbol)
{
    std::uint8_t found = 0;
    for (std::size_t at = 1; at < symbol.size(); ++at) {
        const std::uint8_t constructor = symbol[at - 1] == 'C';
        const std::uint8_t destructor = symbol[at - 1] == 'D';
        const std::uint8_t inherited = symbol[at] == 'I';
        const std::uint8_t digit = isDigit(symbol[at]);
        found |= (constructor & inherited) | ((constructor | destructor) & digit);
    }
    return found != 0;
}

} // namespace

bool isThunk(std::string_view symbol)
{
    return symbol.starts_with("_ZTh") || symbol.starts_with("_ZTv") || symbol.starts_with("_ZTc");
}

std::string_view withoutCloneSuffix(std::string_view symbol)
{
    for (std::size_t at = 1; (at = std::min(symbol.find('.', at), symbol.find('@', at))) < symbol.size(); ++at) {
        const std::string_view word = symbol.substr(at + 1, symbol.find('.', at + 1) - at - 1);
        for (const std::string_view known : {"cold", "part", "isra", "constprop", "llvm", "lto_priv", "localalias",
                                             "clone", "specialized", "__uniq", "resume", "destroy", "cleanup"}) {
            // Rust spells "::" inside a name as "..".
            if (symbol[at] == '@' || (word == known && symbol[at - 1] != '.'))
                return symbol.substr(0, at);
        }
    }
    return symbol;
}

std::string canonicalSymbol(std::string_view symbol)
{
    symbol = withoutCloneSuffix(symbol.starts_with('\1') ? symbol.substr(1) : symbol);
    std::string canonical(symbol);
    if (isThunk(symbol)) {
        const bool covariant = symbol[3] == 'c';
        const std::string_view rest = afterCallOffset(symbol.substr(covariant ? 4 : 3));
        canonical = std::string("_Z").append(covariant ? afterCallOffset(rest) : rest);
    }
    if (canonical.starts_with("_Z") && canonical.size() <= longestDemangled && mayHaveVariant(canonical)) {
        for (const std::size_t at : itanium::variantDigits(canonical))
            canonical[at] = '1';
    }
    return canonical;
}

SourceName demangle(std::string_view symbol)
{
    if (symbol.size() <= longestDemangled) {
        if (auto name = rust::isMangled(symbol) ? rust::demangle(symbol) : itanium::demangle(symbol))
            return std::move(*name);
    }
    return {printable(symbol)};
}

} // namespace arcscope
