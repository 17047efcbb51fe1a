#include "core/request/Request.h"

#include <algorithm>
#include <charconv>

namespace arcscope {
namespace {

template <auto Member> auto& memberOf(auto& request)
{
    if constexpr (requires { request.view.*Member; })
        return request.view.*Member;
    else if constexpr (requires { request.sources.*Member; })
        return request.sources.*Member;
    else
        return request.view.plain.*Member;
}

// Of each type of option: the words for a value, and the way back.

template <class Enum> constexpr std::string_view choices;
template <> constexpr std::string_view choices<Grouping> = "class|namespace|file|module|none";
template <> constexpr std::string_view choices<Engine> = "auto|dot|layered";
template <> constexpr std::string_view choices<Colouring> = "auto|calls|time|change";

template <class Enum> Names choicesOf()
{
    Names words(1);
    for (const char letter : choices<Enum>)
        letter == '|' ? void(words.emplace_back()) : words.back().push_back(letter);
    return words;
}

template <class T> Names wordsOf(const T& value)
{
    if constexpr (std::same_as<T, Names>)
        return value;
    else if constexpr (std::same_as<T, bool>)
        return {""};
    else if constexpr (std::is_enum_v<T>)
        return {choicesOf<T>()[indexOf(value)]};
    else if constexpr (std::integral<T>)
        return {std::to_string(value)};
    else if constexpr (requires { value.has_value(); })
        return wordsOf(*value);
    else
        return {std::string(value)};
}

template <class T> bool read(T& value, const std::string& word)
{
    if constexpr (std::same_as<T, Names>) {
        value.push_back(word);
    } else if constexpr (std::same_as<T, bool>) {
        value = true;
    } else if constexpr (std::is_enum_v<T>) {
        const Names words = choicesOf<T>();
        value = static_cast<T>(std::ranges::find(words, word) - words.begin());
        return indexOf(value) < words.size();
    } else if constexpr (std::integral<T>) {
        return std::from_chars(word.data(), word.data() + word.size(), value) ==
               std::from_chars_result{word.data() + word.size()};
    } else if constexpr (requires { value.has_value(); }) {
        return read(value.emplace(), word);
    } else {
        value = word;
    }
    return true;
}

template <auto Member> constexpr ViewField field(std::string_view name, std::string_view value, std::string_view help)
{
    using Type = std::remove_cvref_t<decltype(memberOf<Member>(std::declval<Request&>()))>;
    return {name,
            value,
            help,
            std::same_as<Type, Names>,
            [](const Request& request) {
                return memberOf<Member>(request) == Type{} ? Names() : wordsOf(memberOf<Member>(request));
            },
            [](Request& request, const std::string& word) { return read(memberOf<Member>(request), word); }};
}

constexpr std::array fields{
    field<&NamedView::roots>("root", "NAME", "Start from this function; the default is main"),
    field<&ViewOptions::depth>("depth", "N", "Follow calls N steps down from the roots"),
    field<&ViewOptions::callers>("callers", "N", "Follow callers N steps up from the roots"),
    field<&NamedView::pathTo>("path-to", "NAME", "Keep what lies on a way from the roots to this function"),
    field<&ViewOptions::hottestPath>("hottest-path", "", "Keep the chain of calls that most work lies behind"),
    field<&NamedView::hierarchy>("hierarchy", "CLASS", "Show this class, its bases and what derives from it"),
    field<&NamedView::only>("only", "NAME", "Show these functions alone"),
    field<&NamedView::withCallers>("with-callers", "NAME", "Add the callers of this function"),
    field<&NamedView::withCallees>("with-callees", "NAME", "Add the callees of this function"),
    field<&ViewOptions::include>("include", "PREFIX", "Follow only names or source paths that start so"),
    field<&ViewOptions::exclude>("exclude", "PREFIX", "Hide names or source paths that start so"),
    field<&NamedView::hidden>("hide", "NAME", "Hide this function"),
    field<&ViewOptions::minCount>("min-count", "N", "Leave out what ran fewer than N times"),
    field<&ViewOptions::showLibrary>("library", "", "Draw the standard and system libraries too"),
    field<&ViewOptions::all>("all", "", "Draw all that the other options allow, the library too"),
    field<&ViewOptions::grouping>("group-by", choices<Grouping>, "What a block holds; the default is class"),
    field<&Sources::foldTemplates>("fold-templates", "", "Make one function of the instances of a template"),
    field<&NamedView::folded>("fold", "BLOCK", "Draw this block as its header alone"),
    field<&NamedView::expanded>("expand", "BLOCK", "Draw every member of this block"),
    field<&NamedView::run>("run", "PROFILE", "Show this one of the runs, and not their sum"),
    field<&Sources::baseline>("baseline", "PROFILE", "Compare the runs with this one"),
    field<&ViewOptions::colouring>("colour-by", choices<Colouring>, "What a picture's numbers and colours tell"),
    field<&ViewOptions::engine>("layout", choices<Engine>, "The layout engine"),
};

} // namespace

std::span<const ViewField> viewFields()
{
    return fields;
}

Names argumentsOf(const Request& request)
{
    Names words(request.sources.inputs.begin(), request.sources.inputs.end());
    for (const ViewField& option : fields) {
        const bool isIdle = option.name == "baseline" && !request.view.compare;
        for (const std::string& value : isIdle ? Names() : option.get(request)) {
            words.push_back("--" + std::string(option.name));
            if (value.starts_with('-'))
                words.back() += '=' + value;
            else if (!option.value.empty())
                words.push_back(value);
        }
    }
    return words;
}

} // namespace arcscope
