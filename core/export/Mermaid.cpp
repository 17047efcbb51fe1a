#include "core/export/Properties.h"
#include "core/export/Writers.h"
#include "core/support/Error.h"

#include <fmt/format.h>

namespace arcscope {
namespace {

constexpr std::size_t mostEdges = 500; ///< Mermaid's own limit

/// Mermaid reads HTML, Markdown and its own marks within a label, so all but the harmless becomes an entity.
std::string labelled(std::string_view text)
{
    std::string label = "\"";
    for (const unsigned char letter : text) {
        if (std::isalnum(letter) || letter >= 0x80 || std::strchr(" (),.=!?/", letter))
            label += static_cast<char>(letter);
        else
            label += fmt::format("#{};", static_cast<unsigned>(letter));
    }
    return label + (text.empty() ? " \"" : "\"");
}

} // namespace

void writeMermaid(const Excerpt& excerpt, const Sink& sink)
{
    if (excerpt.view.edges.size() > mostEdges)
        throw Error(
            fmt::format("Mermaid draws at most {} edges, and this view has {}. Choose a root, or a smaller depth.",
                        mostEdges, excerpt.view.edges.size()));
    const Graph& graph = excerpt.program.graph;
    sink("flowchart LR\n");
    for (const ViewBlock& shown : excerpt.view.blocks) {
        const Block& block = excerpt.blocks.blocks[shown.block];
        const bool framed = block.kind != BlockKind::Function;
        if (framed)
            sink(fmt::format("    subgraph b{}[{}]\n", indexOf(shown.block), labelled(captionOf(block.name))));
        for (const NodeId id : shown.rows) {
            const Node& node = graph.nodes[id];
            const std::string label = labelled(captionOf(framed ? node.name() : node.qualifiedName));
            sink(node.abstract ? fmt::format("        {}([{}])\n", idOf(id), label)
                               : fmt::format("        {}[{}]\n", idOf(id), label));
        }
        if (framed)
            sink("    end\n");
    }
    for (const ViewEdge& edge : excerpt.view.edges) {
        std::string label(edge.throughHidden             ? "through hidden code"
                          : edge.kind == EdgeKind::Calls ? ""
                                                         : nameOf(edge.kind));
        if (edge.count)
            label += (label.empty() ? "" : ", ") + captionOf(*edge.count);
        sink(fmt::format("    {} {}{} {}\n", idOf(edge.from),
                         edge.kind == EdgeKind::Calls && edge.edge ? "-->" : "-.->",
                         label.empty() ? "" : '|' + labelled(label) + '|', idOf(edge.to)));
    }
    const std::string notice = incompleteNotice(excerpt.program);
    if (!excerpt.whole || !notice.empty())
        sink(fmt::format("    notice>{}]\n", labelled(notice.empty() ? excerpt.view.summary : notice)));
}

} // namespace arcscope
