#include "core/names/ShortName.h"

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

constexpr std::string_view ellipsis = "…";
constexpr std::string_view anonymous = "(anonymous namespace)::";

bool continuesCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::size_t lengthOf(std::string_view text)
{
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

/// How many bytes at the start of `rest` are a name whose brackets do not nest, such as `operator<<`.
std::size_t operatorLength(std::string_view rest)
{
    constexpr std::string_view keyword = "operator";
    if (rest.starts_with("->"))
        return 2;
    if (!rest.starts_with(keyword))
        return 0;
    const std::string_view signs = rest.substr(keyword.size());
    for (const std::string_view sign : {"()", "<=>", "<<=", ">>=", "->*", "->", "<=", ">=", "<<", ">>", "<", ">"}) {
        // In `operator<<int>`, the second bracket opens the template arguments of `operator<`.
        if (signs.starts_with(sign) && (sign != "<<" || signs.find_first_of("(<:", 2) == 2 || signs.size() == 2))
            return keyword.size() + sign.size();
    }
    return 0;
}

struct Keep {
    std::size_t templateDepth = 0;
    bool parameters = true;
    bool marks = true; ///< leave brackets and an ellipsis where something was taken out
};

/// The length of the start of `rest` that holds no bracket, and begins no operator.
std::size_t plainLength(std::string_view rest)
{
    static constexpr auto special = [] {
        std::array<bool, 256> table{};
        for (const unsigned char byte : std::string_view("<>()-o"))
            table[byte] = true;
        return table;
    }();
    std::size_t length = 0;
    while (length < rest.size() && (!special[static_cast<unsigned char>(rest[length])] ||
                                    (rest[length] == 'o' && !rest.substr(length).starts_with("op"))))
        ++length;
    return length;
}

/// It stops once the result has more than `enough` bytes.
std::string reduced(std::string_view name, Keep keep, std::size_t enough = std::string::npos)
{
    std::string result;
    std::string open;
    std::size_t templateDepth = 0;
    std::size_t hiddenFrom = 0; // the number of open brackets at which hiding began, or 0
    for (std::size_t at = 0; at < name.size() && result.size() <= enough;) {
        const std::string_view rest = name.substr(at);
        if (rest.starts_with(anonymous)) {
            at += anonymous.size();
            continue;
        }
        const std::string_view token =
            rest.substr(0, std::max<std::size_t>({1, plainLength(rest), operatorLength(rest)}));
        at += token.size();

        bool shown = hiddenFrom == 0;
        if (token == "<" || token == "(") {
            open.push_back(token == "<" ? '>' : ')');
            templateDepth += token == "<";
            const bool hide = token == "<" ? templateDepth > keep.templateDepth : !keep.parameters;
            if (shown && hide) {
                hiddenFrom = open.size();
                if (keep.marks)
                    result.append(token).append(rest.starts_with("()") ? "" : ellipsis);
                continue;
            }
        } else if (!open.empty() && token == std::string_view(&open.back(), 1)) {
            if (hiddenFrom == open.size()) {
                hiddenFrom = 0;
                shown = keep.marks;
            }
            templateDepth -= open.back() == '>';
            open.pop_back();
        }
        if (shown)
            result += token;
    }
    return result;
}

} // namespace

std::string shortName(std::string_view name, std::size_t limit)
{
    std::string text;
    for (const Keep keep : {Keep{name.size()}, Keep{2}, Keep{1}, Keep{0}, Keep{0, false}}) {
        constexpr std::size_t longestCharacter = 4;
        text = reduced(name, keep,
                       keep.parameters ? longestCharacter * std::min(limit, name.size()) + longestCharacter
                                       : std::string::npos);
        if (lengthOf(text) <= limit)
            return text;
    }
    for (std::size_t scope = 0; lengthOf(text) > limit && (scope = text.find("::", ellipsis.size() + 2)) < text.size();)
        text.replace(0, scope, ellipsis);
    if (lengthOf(text) <= limit)
        return text;

    std::size_t end = 0;
    for (std::size_t length = 0; continuesCharacter(text[end]) || ++length < limit;)
        ++end;
    return text.substr(0, end).append(ellipsis);
}

std::string bareName(std::string_view name)
{
    std::string bare = reduced(name, {0, false, false});
    for (const std::string_view qualifier : {" &&", " &", " volatile", " const"}) {
        if (bare.ends_with(qualifier))
            bare.resize(bare.size() - qualifier.size());
    }
    return bare;
}

} // namespace arcscope
