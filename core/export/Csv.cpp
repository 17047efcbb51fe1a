#include "core/export/Writers.h"
#include "core/support/Text.h"

#include <fmt/format.h>

namespace arcscope {
namespace {

/// A spreadsheet runs a cell that starts like a formula, even within quotes. An apostrophe makes it text.
void addText(std::string& row, std::string_view text)
{
    row += '"';
    if (const std::size_t first = text.find_first_not_of(' ');
        first != std::string_view::npos && std::strchr("=+-@", text[first]))
        row += '\'';
    for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos; text.remove_prefix(quote + 1))
        row.append(text.substr(0, quote + 1)) += '"';
    row.append(text) += "\",";
}

class Sheet {
public:
    Sheet(const Excerpt& excerpt, const Sink& sink) : m_graph(excerpt.program.graph), m_sink(sink)
    {
        sink("\uFEFFkind,from,to,count,basis,dispatch,file,line,fromId,toId\r\n"); // Excel needs the mark to see UTF-8
    }

    void add(std::string_view kind, std::optional<NodeId> from, NodeId to, std::optional<Count> count,
             std::string_view dispatch, std::optional<Position> place)
    {
        const auto out = std::back_inserter(m_row);
        m_row.assign(kind) += ',';
        addText(m_row, from ? std::string_view(m_graph.nodes[*from].qualifiedName) : "");
        addText(m_row, m_graph.nodes[to].qualifiedName);
        fmt::format_to(out, "{},{},{},", count ? std::to_string(count->value) : "", count ? nameOf(count->basis) : "",
                       dispatch);
        addText(m_row, place ? std::string_view(m_graph.files[place->file].path) : "");
        fmt::format_to(out, "{},{},{}\r\n", place && place->line > 0 ? std::to_string(place->line) : "",
                       from ? std::to_string(indexOf(*from)) : "", indexOf(to));
        m_sink(m_row);
    }

    void addNotice(std::string_view text)
    {
        m_row = "notice,";
        addText(m_row, text);
        m_sink(m_row + ",,,,,,,\r\n");
    }

private:
    const Graph& m_graph;
    const Sink& m_sink;
    std::string m_row;
};

} // namespace

void writeCsv(const Excerpt& excerpt, const Sink& sink)
{
    const Graph& graph = excerpt.program.graph;
    Sheet sheet(excerpt, sink);
    if (const std::string notice = incompleteNotice(excerpt.program); !notice.empty())
        sheet.addNotice(notice);
    for (const NodeId node : excerpt.nodes)
        sheet.add("function", {}, node, excerpt.counts.of(node), {}, graph.nodes[node].position);
    for (const ViewEdge& shown : excerpt.view.edges) {
        const Edge* edge = shown.edge ? &graph.edges[*shown.edge] : nullptr;
        const std::string_view dispatch = shown.throughHidden             ? "through hidden"
                                          : !edge                         ? "unexplained"
                                          : edge->kind == EdgeKind::Calls ? nameOf(edge->dispatch)
                                                                          : "";
        sheet.add(nameOf(shown.kind), shown.from, shown.to, shown.count, dispatch,
                  edge && !edge->sites.empty() ? edge->sites.front().position : std::nullopt);
    }
}

} // namespace arcscope
