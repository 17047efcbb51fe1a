#include "core/export/JsonFields.h"
#include "core/export/Writers.h"
#include "core/stored/Stored.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

using Text = std::optional<std::string_view>;

class GraphJson {
public:
    GraphJson(const Excerpt& excerpt, JsonWriter& json)
        : m_excerpt(excerpt), m_program(excerpt.program), m_graph(excerpt.program.graph), m_json(json)
    {
    }

    void write()
    {
        writeHeading();
        m_json.manyRecords("nodes", m_excerpt.nodes, [&](JsonWriter& json, NodeId node) { on(json).writeNode(node); });
        m_json.manyRecords(
            "edges", m_excerpt.view.edges, [&](JsonWriter& json, const ViewEdge& edge) { on(json).writeEdge(edge); },
            [](const ViewEdge& edge) { return edge.edge || edge.throughHidden; }); // the others are arcs
        writeArcs(m_json, m_excerpt, m_program.counts);
        m_json.manyRecords("blocks", m_excerpt.view.blocks,
                           [&](JsonWriter& json, const ViewBlock& block) { on(json).writeBlock(block); });
        writeTables();
        writeRuns(m_json, m_excerpt);
        writeStackDepths(m_json, m_excerpt);
    }

private:
    GraphJson on(JsonWriter& json) const { return {m_excerpt, json}; }

    void writeHeading()
    {
        m_json.field("format", storedFormat);
        m_json.field("version", storedVersion);
        m_json.field("name", printable(m_program.name));
        m_json.field("view", m_excerpt.whole ? Text() : m_excerpt.view.summary);
        m_json.field("roots", m_excerpt.view.roots);
        m_json.field("incomplete", !m_program.missing.empty());
        m_json.records("missing", m_program.missing, [&](const MissingInput& input) {
            m_json.field("name", printable(input.name));
            m_json.field("reason", printable(input.reason));
        });
        writeRawText("warnings", m_program.warnings);
    }

    void writeRawText(std::string_view name, const std::vector<std::string>& texts)
    {
        std::vector<std::string> cleaned(texts.size());
        std::ranges::transform(texts, cleaned.begin(), printable);
        m_json.field(name, cleaned);
    }

    void writeNode(NodeId id)
    {
        const Node& node = m_graph.nodes[id];
        const Scope* owner = classOf(m_graph, node);
        m_json.field("id", id);
        writeRawText("symbols", node.symbols);
        m_json.field("name", node.name());
        m_json.field("qualifiedName", node.qualifiedName);
        m_json.field("class", owner ? Text(owner->name) : Text());
        m_json.field("qualifiedClass", owner ? Text(owner->qualifiedName) : Text());
        m_json.field("scope", node.scope);
        m_json.field("module", node.module);
        writePosition(m_json, m_graph, node.position);
        m_json.field("native", node.native);
        m_json.field("abstract", node.abstract);
        m_json.field("leaf", node.leaf);
        m_json.field("library", node.library);
        m_json.field("entry", node.entry);
        writeMeasures(m_json, m_program, id);
    }

    void writeEdge(const ViewEdge& shown)
    {
        m_json.field("id", shown.edge);
        m_json.field("from", shown.from);
        m_json.field("to", shown.to);
        m_json.field("kind", nameOf(shown.kind));
        if (shown.edge)
            writeMeasures(m_json, m_program, *shown.edge);
        else
            writeCount(m_json, shown.count);
        if (shown.throughHidden)
            m_json.field("throughHidden", true);
        if (shown.kind != EdgeKind::Calls)
            return;
        if (!shown.edge) {
            m_json.field("dispatch", Text());
            return;
        }
        const Edge& edge = m_graph.edges[*shown.edge];
        m_json.field("dispatch", nameOf(edge.dispatch));
        if (edge.targets) {
            std::vector<NodeId> targets = *edge.targets;
            std::erase_if(targets, [&](NodeId target) { return !m_excerpt.holds(target); });
            m_json.field("targets", targets);
        }
        m_json.records("sites", edge.sites, [&](const CallSite& site) {
            writePosition(m_json, m_graph, site.position);
            m_json.field("resolution", nameOf(site.resolution));
            m_json.field("inlined", site.inlined);
        });
    }

    void writeBlock(const ViewBlock& shown)
    {
        const Block& block = m_excerpt.blocks.blocks[shown.block];
        m_json.field("name", block.name);
        m_json.field("kind", nameOf(block.kind));
        m_json.field("nodes", shown.rows);
    }

    /// A view lists only the scopes, files and modules that it refers to.
    void writeTables()
    {
        const TablesInUse used = tablesInUse(m_excerpt);
        m_json.records(
            "scopes", m_graph.scopes.ids(),
            [&](ScopeId id) {
                const Scope& scope = m_graph.scopes[id];
                m_json.field("id", id);
                m_json.field("name", scope.name);
                m_json.field("qualifiedName", scope.qualifiedName);
                m_json.field("kind", nameOf(scope.kind));
                m_json.field("parent", scope.parent);
                m_json.field("bases", scope.bases);
            },
            [&](ScopeId id) { return used.scopes[id]; });
        m_json.records(
            "files", m_graph.files.ids(),
            [&](FileId id) {
                m_json.field("id", id);
                m_json.field("path", m_graph.files[id].path);
                m_json.field("location", printable(m_graph.files[id].location));
            },
            [&](FileId id) { return used.files[id]; });
        m_json.records(
            "modules", m_graph.modules.ids(),
            [&](ModuleId id) {
                m_json.field("id", id);
                m_json.field("name", m_graph.modules[id].name);
            },
            [&](ModuleId id) { return used.modules[id]; });
    }

    const Excerpt& m_excerpt;
    const Program& m_program;
    const Graph& m_graph;
    JsonWriter& m_json;
};

} // namespace

void writeJson(const Excerpt& excerpt, const Sink& sink)
{
    JsonWriter json(sink);
    json.document([&] { GraphJson(excerpt, json).write(); });
}

} // namespace arcscope
