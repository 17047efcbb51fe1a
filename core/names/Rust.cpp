#include "core/names/Rust.h"

#include "core/support/Text.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace arcscope::rust {
namespace {

/// The older mangling is C++'s, with "17h", sixteen hexadecimal digits and "E" at the end.
constexpr std::size_t hashDigits = 16;

bool isLegacy(std::string_view symbol)
{
    constexpr std::size_t tail = hashDigits + 4;
    return symbol.starts_with("_ZN") && symbol.ends_with('E') && symbol.size() > tail &&
           symbol.substr(symbol.size() - tail).starts_with("17h") &&
           symbol.find_first_not_of("0123456789abcdef", symbol.size() - hashDigits - 1) == symbol.size() - 1;
}

/// What `$code$` stands for, or 0.
char escaped(std::string_view code)
{
    constexpr std::pair<std::string_view, char> names[] = {{"LT", '<'}, {"GT", '>'}, {"RF", '&'}, {"BP", '*'},
                                                           {"LP", '('}, {"RP", ')'}, {"SP", '@'}, {"C", ','}};
    for (const auto& [name, character] : names) {
        if (code == name)
            return character;
    }
    char value = 0;
    if (code.starts_with('u'))
        std::from_chars(code.begin() + 1, code.end(), value, 16);
    return value;
}

/// LLVM reads the older mangling as C++, which leaves rustc's escapes in place.
std::string unescaped(std::string_view rest)
{
    std::string text;
    while (!rest.empty()) {
        const std::size_t close = rest.starts_with('$') ? rest.find('$', 1) : std::string_view::npos;
        if (const char character = close < rest.size() ? escaped(rest.substr(1, close - 1)) : '\0') {
            text += character;
            rest.remove_prefix(close + 1);
        } else if (rest.starts_with("..")) {
            text += "::";
            rest.remove_prefix(2);
        } else {
            if (!rest.starts_with("_$") || !(text.empty() || text.ends_with("::")))
                text += rest.front();
            rest.remove_prefix(1);
        }
    }
    return text;
}

/// The first `word` outside all brackets.
std::size_t findOutside(std::string_view text, std::string_view word)
{
    for (std::size_t at = 0, depth = 0; at < text.size(); ++at) {
        if (depth == 0 && text.substr(at).starts_with(word))
            return at;
        const bool arrow = at > 0 && text.substr(at - 1).starts_with("->");
        depth += std::string_view("<([{").find(text[at]) != std::string_view::npos;
        depth -= depth > 0 && !arrow && std::string_view(">)]}").find(text[at]) != std::string_view::npos;
    }
    return std::string_view::npos;
}

SourceName split(std::string path)
{
    SourceName name;
    if (const std::size_t end = findOutside(path, "::"); path.starts_with('<') && end < path.size()) {
        const std::string type = path.substr(1, end - 2);
        path.replace(0, end, type.substr(0, findOutside(type, " as ")));
        name.member = true;
    }
    for (std::size_t turbofish = 0; (turbofish = path.find("::<", turbofish)) < path.size(); ++turbofish) {
        if (!std::string_view(path).substr(turbofish).starts_with("::<impl "))
            path.erase(turbofish, 2);
    }
    name.qualified = printable(path);
    for (std::size_t length = 0; (length = findOutside(name.name(), "::")) != std::string_view::npos;) {
        const auto end = static_cast<std::uint32_t>(name.nameStart + length);
        name.scopes.push_back({name.nameStart, end});
        name.nameStart = end + 2;
    }
    // Types are capitalised, and modules are not.
    name.member |= !name.scopes.empty() && std::isupper(name.qualified[name.scopes.back().start] & 0x7F);
    return name;
}

} // namespace

bool isMangled(std::string_view symbol)
{
    return symbol.starts_with("_R") || isLegacy(symbol);
}

std::optional<SourceName> demangle(std::string_view symbol)
{
    std::string path;
    if (!llvm::nonMicrosoftDemangle(symbol, path))
        return std::nullopt;
    return split(isLegacy(symbol) ? unescaped(std::string_view(path).substr(0, path.rfind("::"))) : path);
}

} // namespace arcscope::rust
