#include "tests/support/Fixtures.h"

#include "core/names/ShortName.h"
#include "core/support/Error.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace arcscope::test {
namespace {

class Sketch {
public:
    explicit Sketch(std::string_view text)
    {
        m_graph.files.add({"main.cpp", "/sketch/main.cpp"});
        m_graph.modules.add({"main.cpp"});
        std::istringstream statements{std::string(text)};
        for (std::string statement; std::getline(statements, statement, ';');)
            add(statement);
        m_graph.indexEdges();
    }

    Program program() &&
    {
        Program program{.name = "sketch"};
        if (!m_counts.empty()) {
            program.counts = counts();
            program.runs.push_back({"sketch.arcs", program.counts, m_counts.size(), m_counts.size()});
        }
        program.graph = std::move(m_graph);
        return program;
    }

private:
    void add(const std::string& statement)
    {
        std::string from;
        std::string arrow;
        std::string to;
        std::string count;
        if (!(std::istringstream(statement) >> from >> arrow >> to >> count) && to.empty())
            return;
        Edge edge{node(from), node(to)};
        if (arrow == "=>" || arrow == ":>") {
            edge.kind = arrow == "=>" ? EdgeKind::Implements : EdgeKind::Overrides;
            m_graph.nodes[edge.from].abstract = arrow == "=>";
            m_graph.nodes[edge.from].leaf = false;
        } else if (arrow == "~>") {
            edge.dispatch = Dispatch::Virtual;
        }
        if (!count.empty())
            m_counts[{edge.from, edge.to}] = std::stoull(count.substr(1));
        m_graph.edges.add(edge);
    }

    NodeId node(const std::string& name)
    {
        const auto [known, isNew] = m_nodes.try_emplace(name);
        if (!isNew)
            return known->second;
        Node node{.symbols = {name},
                  .qualifiedName = name + "()",
                  .position = Position{{}, static_cast<std::uint32_t>(m_nodes.size())},
                  .module = ModuleId{},
                  .library = name.starts_with("std::"),
                  .entry = name == "main"};
        if (const std::size_t end = name.rfind("::"); end != std::string::npos) {
            const auto [scope, isNewScope] = m_scopes.try_emplace(name.substr(0, end));
            if (isNewScope)
                scope->second = m_graph.scopes.add({scope->first, scope->first});
            node.scope = scope->second;
            node.nameStart = static_cast<std::uint32_t>(end + 2);
        }
        return known->second = m_graph.nodes.add(node);
    }

    Counts counts()
    {
        Counts counts;
        for (const Node& node : m_graph.nodes)
            counts.nodes.add(Count{node.entry ? 1U : 0U});
        for (const Edge& edge : m_graph.edges) {
            const Count count{m_counts[{edge.from, edge.to}]};
            counts.edges.add(count);
            counts.nodes[edge.to] = *counts.nodes[edge.to] + count;
            if (edge.kind == EdgeKind::Calls && !edge.dispatched() && count.value > 0)
                counts.arcs.push_back({edge.from, edge.to, count});
        }
        return counts;
    }

    Graph m_graph;
    std::map<std::string, NodeId> m_nodes;
    std::map<std::string, ScopeId> m_scopes;
    std::map<std::pair<NodeId, NodeId>, std::uint64_t> m_counts;
};

} // namespace

Program programOf(std::string_view sketch)
{
    return Sketch(sketch).program();
}

std::string textOf(std::optional<Count> count)
{
    return count ? fmt::format("{}{}", count->basis == Basis::Estimated ? "~" : "", count->value) : "?";
}

std::string entriesOf(const Program& program, std::string_view name)
{
    return textOf(program.counts.of(nodeNamed(program.graph, name)));
}

std::vector<std::string> callersOf(const Program& program, std::string_view name)
{
    const auto nameOf = [&](NodeId node) { return bareName(program.graph.nodes[node].qualifiedName); };
    std::vector<std::string> lines;
    for (const Arc& arc : program.counts.arcs) {
        if (nameOf(arc.to) == name)
            lines.push_back(fmt::format("{} {}{}", arc.from ? nameOf(*arc.from) : "-", textOf(arc.count),
                                        arc.explained ? "" : " unexplained"));
    }
    std::ranges::sort(lines);
    return lines;
}

NodeId nodeNamed(const Graph& graph, std::string_view name)
{
    std::vector<NodeId> found;
    for (const NodeId id : graph.nodes.ids()) {
        if (bareName(graph.nodes[id].qualifiedName) == name)
            found.push_back(id);
    }
    if (found.size() != 1)
        throw Error(fmt::format("{} nodes are named {}", found.size(), name));
    return found.front();
}

} // namespace arcscope::test
