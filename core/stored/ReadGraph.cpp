#include "core/graph/StackDepths.h"
#include "core/stored/Reader.h"
#include "core/support/Parallel.h"
#include "core/support/Sorted.h"

#include <numeric>

namespace arcscope::stored {

Reader::Reader(const Field& root, Program& program)
    : m_root(root), m_program(program), m_graph(program.graph), m_nodes(root["nodes"], "node"),
      m_scopes(root["scopes"], "scope"), m_files(root["files"], "file"), m_modules(root["modules"], "module")
{
}

void Reader::readGraph()
{
    readTables();
    m_graph.nodes.resize(m_nodes.size());
    parallelFor(m_nodes.size(), [&](std::size_t index) {
        const auto id = static_cast<NodeId>(index);
        m_graph.nodes[id] = readNode(m_nodes[id]);
    });
    for (const NodeId id : m_nodes.ids())
        placeNode(m_nodes[id], m_graph.nodes[id]);
    readEdges();

    // These are worked out again when needed, but an id that fits nothing shows that the file is not whole.
    m_nodes.allNamed(m_root["roots"]);
    m_root["blocks"].list([&](const Field& block) { return m_nodes.allNamed(block["nodes"]); });
}

void Reader::readTables()
{
    m_scopes.checkThatChainsEnd("parent");
    for (const ScopeId id : m_scopes.ids()) {
        const Field& scope = m_scopes[id];
        m_graph.scopes.add({scope["qualifiedName"].text(), scope["name"].text(),
                            scope["kind"].word(ScopeKind::Struct, ScopeKind::Class), m_scopes.ifNamed(scope["parent"]),
                            m_scopes.allNamed(scope["bases"])});
    }
    for (const FileId id : m_files.ids()) {
        const std::string path = m_files[id]["path"].text();
        m_fileByPath.try_emplace(path, m_graph.files.add({path, m_files[id]["location"].textOr(path)}));
    }
    for (const ModuleId id : m_modules.ids())
        m_graph.modules.add({m_modules[id]["name"].text()});
}

Node Reader::readNode(const Field& record) const
{
    Node node{.symbols = record["symbols"].list(std::mem_fn(&Field::text)),
              .qualifiedName = record["qualifiedName"].text(),
              .scope = m_scopes.ifNamed(record["scope"]),
              .module = m_modules.ifNamed(record["module"]),
              .native = record["native"].flagOr(false),
              .abstract = record["abstract"].flagOr(false),
              .leaf = record["leaf"].flagOr(true),
              .library = record["library"].flagOr(false),
              .entry = record["entry"].flagOr(false)};
    if (const Field name = record["name"]) {
        const std::string end = name.text();
        if (!node.qualifiedName.ends_with(end))
            name.refuse("is not the end of the qualifiedName");
        node.nameStart = static_cast<std::uint32_t>(node.qualifiedName.size() - end.size());
    }
    return node;
}

void Reader::placeNode(const Field& record, Node& node)
{
    node.position = readPosition(record);
    if (node.scope || !record["qualifiedClass"])
        return;
    const auto [known, isNew] = m_classByName.try_emplace(record["qualifiedClass"].text());
    if (isNew)
        known->second = m_graph.scopes.add({known->first, record["class"].textOr(known->first)});
    node.scope = known->second;
}

std::optional<Position> Reader::readPosition(const Field& record, const std::optional<Position>& around)
{
    const auto line = static_cast<std::uint32_t>(record["line"].numberOrZero(UINT32_MAX));
    if (const Field id = record["fileId"])
        return Position{m_files.named(id), line};
    const Field path = record["file"];
    if (!path)
        return around && !path.isPresent() ? std::optional(Position{around->file, line}) : std::nullopt;
    const auto [known, isNew] = m_fileByPath.try_emplace(path.text());
    if (isNew)
        known->second = m_graph.files.add({known->first, known->first});
    return Position{known->second, line};
}

Edge Reader::readEdge(const Field& record)
{
    Edge edge{m_nodes.named(record["from"]), m_nodes.named(record["to"]), record["kind"].word(EdgeKind::Overrides)};
    if (edge.kind != EdgeKind::Calls)
        return edge;
    edge.dispatch = record["dispatch"].word(Dispatch::Callback);
    if (const Field targets = record["targets"]) {
        edge.targets = m_nodes.allNamed(targets);
        sortUnique(*edge.targets);
    }
    edge.sites = record["sites"].list([&](const Field& site) {
        return CallSite{readPosition(site, m_graph.nodes[edge.from].position),
                        site["resolution"].word(Resolution::Unresolved), site["inlined"].flagOr(false)};
    });
    return edge;
}

void Reader::readEdges()
{
    const Field list = m_root["edges"];
    std::vector<Edge> edges = list.list([&](const Field& record) { return readEdge(record); });
    const auto keyOf = [&](std::size_t index) {
        return std::tuple(edges[index].from, edges[index].to, edges[index].kind, edges[index].dispatch);
    };
    const auto isThroughHidden = [&](std::size_t index) { return list.at(index)["throughHidden"].flagOr(false); };

    std::vector<std::size_t> order(edges.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(order, {}, keyOf))
        std::ranges::stable_sort(order, {}, keyOf);
    m_graph.edges.reserve(edges.size());
    for (std::size_t at = 0; at < order.size(); ++at) {
        if (at + 1 < order.size() && keyOf(order[at]) == keyOf(order[at + 1])) {
            // A view may hold a call both as it is and through hidden functions. The first stands for both.
            if (isThroughHidden(order[at + 1]))
                std::swap(order[at], order[at + 1]);
            if (!isThroughHidden(order[at]))
                list.at(order[at + 1]).refuse("repeats another edge");
            continue;
        }
        m_graph.edges.add(std::move(edges[order[at]]));
        m_edges.add(list.at(order[at]));
    }
    m_graph.indexEdges();
}

void Reader::readStackDepths()
{
    const Field stack = m_root["stack"];
    if (!stack)
        return;
    const Table<FrameId> frames(stack["frames"], "frame");
    frames.checkThatChainsEnd("next");
    StackDepths depths{.roots = m_nodes.allNamed(stack["roots"])};
    depths.deepest.resize(m_nodes.size());
    for (const FrameId id : frames.ids()) {
        const Field& frame = frames[id];
        depths.frames.add({m_nodes.named(frame["node"]), frame["size"].number(), frame["depth"].number(),
                           frames.ifNamed(frame["next"]),
                           StackDoubts{m_nodes.ifNamed(frame["recursion"]), m_nodes.ifNamed(frame["dynamicFrame"]),
                                       m_nodes.ifNamed(frame["unresolvedCall"])}});
        if (frame["deepest"].flagOr(false))
            depths.deepest[depths.frames.back().node] = id;
    }
    if (!std::ranges::all_of(depths.roots, [&](NodeId root) { return depths.of(root) != nullptr; }))
        stack["roots"].refuse("names a node that has no frame");
    m_program.stackDepths = std::make_shared<const StackDepths>(std::move(depths));
}

} // namespace arcscope::stored
