#include "app/gui/session/Document.h"

#include "core/names/ShortName.h"
#include "core/support/Parallel.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>

namespace arcscope {
namespace {

std::string_view sourceOf(const Graph& graph, NodeId node)
{
    const auto& position = graph.nodes[node].position;
    return position ? std::string_view(graph.files[position->file].path) : std::string_view();
}

} // namespace

Document::Document(Sources sources, Program program) : m_sources(std::move(sources)), m_program(std::move(program))
{
    parallelFor(2, [this](std::size_t part) {
        if (part == 0)
            m_search = FunctionSearch(m_program.graph, m_program.counts);
        else
            indexLabels();
    });
    indexMembers();
}

void Document::indexMembers()
{
    for (const NodeId id : graph().nodes.ids()) {
        const Node& node = graph().nodes[id];
        if (classOf(graph(), node))
            m_members[*node.scope].push_back(id);
        if (node.position)
            m_members[node.position->file].push_back(id);
    }
}

void Document::indexLabels()
{
    for (const Node& node : graph().nodes) {
        // A slot that is only a function type has nothing but parameters to its name.
        const std::string bare = bareName(node.qualifiedName);
        const bool isType =
            node.abstract && node.symbols.empty() && (!node.scope || bare.find(' ') != std::string::npos);
        m_alphabet.push_back(m_labels.add(isType || bare.empty() || bare.ends_with("::") ? node.qualifiedName : bare));
    }
    std::ranges::sort(m_alphabet, [this](NodeId left, NodeId right) {
        const auto isMadeUp = [this](NodeId node) {
            return m_labels[node].starts_with('_') || m_labels[node].starts_with('(');
        };
        if (isMadeUp(left) != isMadeUp(right))
            return isMadeUp(right);
        const int order = strcasecmp(m_labels[left].c_str(), m_labels[right].c_str());
        return order != 0 ? order < 0 : std::tie(m_labels[left], left) < std::tie(m_labels[right], right);
    });
    m_hasNamesake.resize(m_labels.size());
    for (std::size_t at = 1; at < m_alphabet.size(); ++at) {
        if (m_labels[m_alphabet[at - 1]] == m_labels[m_alphabet[at]])
            m_hasNamesake[m_alphabet[at - 1]] = m_hasNamesake[m_alphabet[at]] = true;
    }
}

std::string Document::distinctionOf(NodeId node) const
{
    constexpr std::size_t limit = 80;
    if (!m_hasNamesake[node])
        return {};
    const Node& function = graph().nodes[node];
    if (function.scope) {
        const std::string scope = shortName(graph().scopes[*function.scope].name, limit);
        if (const auto arguments = scope.find('<'); arguments != std::string::npos)
            return "of " + scope.substr(arguments);
    }
    const std::string name = shortName(function.name(), limit);
    const std::string bare = bareName(function.name());
    const bool saysMore = !bare.empty() && name.size() > bare.size() && name.starts_with(bare);
    return saysMore ? name.substr(bare.size()) : placeOf(node);
}

std::string Document::placeOf(NodeId node) const
{
    return withLine(std::filesystem::path(sourceOf(graph(), node)).filename().string(),
                    graph().nodes[node].position.value_or(Position{}).line);
}

std::string Document::describe(NodeId node) const
{
    constexpr std::size_t limit = 600;
    const Node& function = graph().nodes[node];
    std::string text = shortName(function.qualifiedName, limit);
    if (function.position)
        text += '\n' + withLine(sourceOf(graph(), node), function.position->line);
    return text;
}

std::vector<NodeId> Document::membersOf(const Subject& subject) const
{
    if (const auto* node = std::get_if<NodeId>(&subject))
        return {*node};
    const auto found = m_members.find(subject);
    return found == m_members.end() ? std::vector<NodeId>() : found->second;
}

} // namespace arcscope
