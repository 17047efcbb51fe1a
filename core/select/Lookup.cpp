#include "core/select/Lookup.h"

#include "core/names/ShortName.h"
#include "core/select/Search.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <algorithm>
#include <set>

namespace arcscope {
namespace {

constexpr std::size_t mostListed = 12;
constexpr std::size_t mostSuggested = 5;

std::string withoutSpaces(std::string_view text)
{
    std::string result(text);
    std::erase(result, ' ');
    return result;
}

/// From most to least exact.
enum class Match : std::uint8_t { Whole, WholeInPart, InnerScopes, InnerScopesInPart, None };

class Pattern {
public:
    explicit Pattern(std::string_view text) : m_text(text)
    {
        for (std::size_t colon = text.find(':'); colon < text.size(); colon = text.find(':', colon + 2)) {
            if (text.substr(colon, 2) != "::" && text.substr(0, colon).find('[') == std::string_view::npos) {
                m_file = text.substr(0, colon);
                m_text = text.substr(colon + 1);
                break;
            }
        }
        m_global = m_text.starts_with("::");
        m_text.remove_prefix(m_global ? 2 : 0);
        m_name = withoutSpaces(m_text);
        const std::string bare = bareName(m_text);
        m_lastWord = bare.substr(bare.find_last_of(": ") + 1);
    }

    /// Without its file.
    std::string_view name() const { return m_text; }

    std::vector<NodeId> bestAmong(const Graph& graph, const auto& candidates) const
    {
        std::vector<NodeId> matches;
        std::pair best(Match::None, false);
        for (const NodeId id : candidates) {
            // Of equal matches, the program's own win over the library's.
            const std::pair rank(match(graph, graph.nodes[id]), graph.nodes[id].library);
            if (rank.first == Match::None || rank > best)
                continue;
            if (rank < std::exchange(best, rank))
                matches.clear();
            matches.push_back(id);
        }
        return matches;
    }

private:
    Match match(const Graph& graph, const Node& node) const
    {
        if (!m_file.empty() && !isInFile(graph, node))
            return Match::None;
        if (std::ranges::count(node.symbols, m_text) > 0)
            return Match::Whole;

        if (!holdsLastWord(node.qualifiedName))
            return Match::None;

        const std::string whole = withoutSpaces(node.qualifiedName);
        const std::string_view callee = withoutParameters(whole);
        const std::string bare = withoutSpaces(bareName(node.qualifiedName));
        const std::string call = whole.substr(0, whole.rfind(')') + 1);
        const std::string untemplated = bare + call.substr(std::min(callee.size(), call.size()));
        const auto anyPart = [&](const auto& fits) {
            return fits(call) || fits(callee) || fits(bare) || fits(untemplated);
        };
        const auto isInner = [&](std::string_view form) { return !m_global && endsWithPart(form, m_name, "::"); };
        if (whole == m_name)
            return Match::Whole;
        if (anyPart([&](std::string_view form) { return form == m_name; }))
            return Match::WholeInPart;
        if (isInner(whole))
            return Match::InnerScopes;
        return anyPart(isInner) ? Match::InnerScopesInPart : Match::None;
    }

    /// A quick test that spares most names the costly ones.
    bool holdsLastWord(std::string_view name) const
    {
        for (std::size_t at = name.find(m_lastWord); at != std::string_view::npos; at = name.find(m_lastWord, at + 1)) {
            const std::size_t end = at + m_lastWord.size();
            if (end == name.size() || std::string_view("(<[ ").find(name[end]) != std::string_view::npos)
                return true;
        }
        return false;
    }

    bool isInFile(const Graph& graph, const Node& node) const
    {
        if (node.module && endsWithPart(graph.modules[*node.module].name, m_file, "/"))
            return true;
        return node.position && (endsWithPart(graph.files[node.position->file].path, m_file, "/") ||
                                 endsWithPart(graph.files[node.position->file].location, m_file, "/"));
    }

    std::string_view m_text;
    std::string_view m_file;
    std::string m_name;
    std::string m_lastWord; ///< every match by name holds it
    bool m_global = false;
};

std::string_view fileOf(const Graph& graph, const Node& node)
{
    if (node.position)
        return graph.files[node.position->file].path;
    return node.module ? std::string_view(graph.modules[*node.module].name) : std::string_view();
}

/// A line for each, in a form that names it.
std::string listed(const Graph& graph, const std::vector<NodeId>& nodes)
{
    std::string text;
    for (const NodeId id : std::span(nodes).first(std::min(nodes.size(), mostListed))) {
        const Node& node = graph.nodes[id];
        const auto isNamesake = [&](NodeId other) { return graph.nodes[other].qualifiedName == node.qualifiedName; };
        const bool needsFile = std::ranges::count_if(nodes, isNamesake) > 1 && !fileOf(graph, node).empty();
        text +=
            fmt::format("\n  {}{}{}", needsFile ? fileOf(graph, node) : "", needsFile ? ":" : "", node.qualifiedName);
    }
    if (nodes.size() > mostListed)
        text += fmt::format("\n  and {} more", withCommas(nodes.size() - mostListed));
    return text;
}

[[noreturn]] void refuseAmbiguous(const Graph& graph, std::string_view name, const std::vector<NodeId>& matches)
{
    throw Error(fmt::format("\"{}\" names {}. Choose one of them:{}", printable(name),
                            counted(matches.size(), "function"), listed(graph, matches)));
}

[[noreturn]] void refuseUnknown(const Graph& graph, std::string_view name)
{
    const FunctionSearch search(graph, {});
    const std::string bare = bareName(name);
    const std::string last = bare.substr(bare.rfind(':') + 1);
    std::vector<NodeId> near;
    for (const std::string& query : {bare, last}) {
        if (near.empty() && !query.empty())
            near = search.find(query, mostSuggested);
    }
    // The search forgives missing letters, so dropping one forgives a wrong, extra or swapped letter too.
    for (std::size_t at = last.size(); near.empty() && last.size() > 3 && at-- > 0;)
        near = search.find(std::string(last).erase(at, 1), mostSuggested);
    const std::string advice = near.empty() ? "Check that the inputs include the file that defines it."
                                            : "Did you mean one of these?" + listed(graph, near);
    throw Error(fmt::format("No function is named \"{}\". {}", printable(name), advice));
}

} // namespace

bool endsWithPart(std::string_view name, std::string_view tail, std::string_view separator)
{
    if (!name.ends_with(tail))
        return false;
    name.remove_suffix(tail.size());
    return name.empty() || name.ends_with(separator);
}

std::string_view withoutParameters(std::string_view name)
{
    int depth = 0;
    for (std::size_t at = name.rfind(')') + 1; at-- > 0;) {
        depth += name[at] == ')' ? 1 : name[at] == '(' ? -1 : 0;
        if (depth == 0)
            return name.substr(0, at);
    }
    return name;
}

std::span<const NodeId> FunctionNames::withWholeName(std::string_view name) const
{
    if (m_byName.empty()) {
        m_byName.reserve(m_graph.nodes.size());
        for (const NodeId id : m_graph.nodes.ids())
            m_byName[m_graph.nodes[id].qualifiedName].push_back(id);
    }
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? std::span<const NodeId>() : found->second;
}

std::vector<NodeId> FunctionNames::bestMatches(std::string_view name) const
{
    // A whole name that only one function has needs none of the slower rules, whatever characters are in it.
    if (const auto exact = withWholeName(name); exact.size() == 1)
        return {exact.front()};
    const Pattern pattern(name);
    std::vector<NodeId> matches = pattern.bestAmong(m_graph, withWholeName(pattern.name()));
    return matches.empty() ? pattern.bestAmong(m_graph, m_graph.nodes.ids()) : std::move(matches);
}

std::vector<NodeId> FunctionNames::findAll(std::string_view name) const
{
    std::vector<NodeId> matches = bestMatches(name);
    if (matches.empty() || name.empty())
        refuseUnknown(m_graph, name);

    std::set<std::string> families;
    std::set<std::string_view> wholeNames;
    for (const NodeId id : matches) {
        families.insert(bareName(m_graph.nodes[id].qualifiedName));
        wholeNames.insert(m_graph.nodes[id].qualifiedName);
    }
    if (families.size() > 1 || wholeNames.size() < matches.size())
        refuseAmbiguous(m_graph, name, matches);
    return matches;
}

NodeId FunctionNames::find(std::string_view name) const
{
    const std::vector<NodeId> matches = findAll(name);
    if (matches.size() > 1)
        refuseAmbiguous(m_graph, name, matches);
    return matches.front();
}

std::string FunctionNames::lastingNameOf(NodeId node) const
{
    const Node& function = m_graph.nodes[node];
    std::vector<std::string> names{function.qualifiedName};
    const auto addPlace = [&](const std::filesystem::path& file) {
        for (const std::filesystem::path& place : {file.filename(), file})
            names.push_back(place.string() + ':' + function.qualifiedName);
    };
    if (function.position)
        addPlace(m_graph.files[function.position->file].path);
    if (function.module)
        addPlace(m_graph.modules[*function.module].name);
    std::ranges::copy(function.symbols, std::back_inserter(names));

    const auto name = std::ranges::find(names, std::vector{node}, [&](const auto& text) { return bestMatches(text); });
    return name != names.end() ? *name : function.qualifiedName;
}

ScopeId findClass(const Graph& graph, std::string_view name)
{
    const std::string wanted = withoutSpaces(name);
    std::vector<ScopeId> matches;
    for (const ScopeId id : graph.scopes.ids()) {
        const Scope& scope = graph.scopes[id];
        if (scope.kind == ScopeKind::Namespace)
            continue;
        if (scope.qualifiedName == name)
            return id;
        if (endsWithPart(withoutSpaces(scope.qualifiedName), wanted, "::") ||
            endsWithPart(bareName(scope.qualifiedName), wanted, "::"))
            matches.push_back(id);
    }
    if (matches.size() == 1)
        return matches.front();
    std::string message = fmt::format("\"{}\" names {}. Choose one of them:", printable(name),
                                      counted(matches.size(), "class", "classes"));
    if (matches.empty()) {
        for (const Subject& subject :
             FunctionSearch(graph, {}).findSubjects(bareName(name), mostListed * mostSuggested)) {
            if (std::holds_alternative<ScopeId>(subject) && matches.size() < mostSuggested)
                matches.push_back(std::get<ScopeId>(subject));
        }
        message = fmt::format("No class is named \"{}\". {}", printable(name),
                              matches.empty() ? "Check that the inputs include a file that uses it."
                                              : "Did you mean one of these?");
    }
    for (const ScopeId id : std::span(matches).first(std::min(matches.size(), mostListed)))
        message += "\n  " + graph.scopes[id].qualifiedName;
    throw Error(message);
}

} // namespace arcscope
