#include "core/report/Reports.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope::reporting {
namespace {

ReportRow fact(std::string_view name, Cell value, Cell percent = {}, Cell remark = {})
{
    return {{printable(name), std::move(value), std::move(percent), std::move(remark)}};
}

ReportRow share(std::string_view name, std::uint64_t part, std::uint64_t whole)
{
    return fact(name, part, percentageOf(Count{part}, Count{whole}));
}

ReportRow functionsOf(const ReportSubject& subject, const Extent& extent)
{
    const Graph& graph = subject.program.graph;
    const auto count = [&](auto test) -> std::uint64_t {
        return std::ranges::count_if(graph.nodes.ids(),
                                     [&](NodeId id) { return extent.holds(id) && test(graph.nodes[id], id); });
    };
    const std::uint64_t all = count([](const Node&, NodeId) { return true; });
    const auto part = [&](std::string_view name, auto test) { return share(name, count(test), all); };
    const auto hasBody = [](const Node& node) { return !node.native && !node.abstract; };

    ReportRow row = fact("functions", all);
    row.parts = {
        part("the program's own", [&](const Node& node, NodeId) { return hasBody(node) && !node.library; }),
        part("from library headers", [&](const Node& node, NodeId) { return hasBody(node) && node.library; }),
        part("defined outside the inputs", [](const Node& node, NodeId) { return node.native && !node.abstract; }),
        part("slots with no body", [](const Node& node, NodeId) { return node.abstract; }),
    };
    return row;
}

ReportRow sitesOf(const Graph& graph, const Extent& extent)
{
    IdVector<Dispatch, std::uint64_t> byDispatch(indexOf(Dispatch::Callback) + 1);
    std::uint64_t all = 0;
    std::uint64_t unresolved = 0;
    for (const Edge& edge : graph.edges) {
        if (edge.kind != EdgeKind::Calls || !extent.holds(edge.from))
            continue;
        const std::size_t sites = std::max<std::size_t>(edge.sites.size(), 1);
        all += sites;
        byDispatch[edge.dispatch] += sites;
        unresolved += std::ranges::count(edge.sites, Resolution::Unresolved, &CallSite::resolution);
    }
    ReportRow row = fact("call sites", all);
    for (const Dispatch dispatch : byDispatch.ids())
        row.parts.push_back(share(nameOf(dispatch), byDispatch[dispatch], all));
    row.parts.push_back(share("unresolved", unresolved, all));
    return row;
}

ReportRow runOf(std::string_view role, const Run& run, const Graph& graph, const Extent& extent)
{
    Count calls;
    std::uint64_t ran = 0;
    std::uint64_t unknown = 0;
    for (const NodeId node : graph.nodes.ids()) {
        if (graph.nodes[node].abstract || !extent.holds(node))
            continue;
        const auto count = run.counts.of(node);
        calls = calls + count.value_or(Count{});
        ran += rankOf(count) > 0 ? 1 : 0;
        unknown += count ? 0 : 1;
    }
    const auto arcs = [&](auto test) -> std::uint64_t {
        return std::ranges::count_if(run.counts.arcs, [&](const Arc& arc) { return extent.holds(arc) && test(arc); });
    };

    ReportRow row = fact(role, {}, {}, printable(run.name));
    row.parts = {
        fact("records", run.records),
        share("records matched", run.matchedRecords, run.records),
        fact("calls", calls),
        fact("functions that ran", ran),
        fact("functions with no count", unknown),
        fact("functions changed since", run.counts.stale.size()),
        fact("arcs", arcs([](const Arc&) { return true; })),
        fact("arcs that the graph lacks", arcs([](const Arc& arc) { return !arc.explained; })),
    };
    return row;
}

} // namespace

Report summary(const ReportSubject& subject)
{
    const Program& program = subject.program;
    const Graph& graph = program.graph;
    const Extent extent(subject);
    Report report{.headline = printable(program.name) + ": " + counted(graph.nodes.size(), "function") + ", " +
                              counted(subject.runs.size(), "run") + ".",
                  .columns = {{"item", "Item", Kind::Name},
                              {"number", "Number", Kind::Number},
                              {"percent", "Share", Kind::Number},
                              {"detail", "Detail"}},
                  .partsKey = "parts"};
    const std::uint64_t classes =
        graph.scopes.size() - std::ranges::count(graph.scopes, ScopeKind::Namespace, &Scope::kind);
    report.rows = {fact("modules", graph.modules.size()), fact("source files", graph.files.size()),
                   fact("classes", classes), functionsOf(subject, extent), sitesOf(graph, extent)};
    for (const Run* run : subject.runs)
        report.rows.push_back(runOf("run", *run, graph, extent));
    if (program.baseline)
        report.rows.push_back(runOf("baseline", *program.baseline, graph, extent));
    for (const MissingInput& input : program.missing)
        report.rows.push_back(fact("missing", {}, {}, printable(input.reason)));
    for (const std::string& warning : program.warnings)
        report.rows.push_back(fact("warning", {}, {}, printable(warning)));
    return report;
}

} // namespace arcscope::reporting
