#include "core/export/JsonFields.h"

#include "core/graph/StackDepths.h"
#include "core/graph/Trace.h"
#include "core/support/Text.h"

#include <algorithm>

#include <cmath>

namespace arcscope {
namespace {

/// To a billionth, so that it is the same number after it has been read and written again.
double rounded(double amount)
{
    return amount < 1e6 ? std::round(amount * 1e9) / 1e9 : std::round(amount);
}

} // namespace
namespace {

void writeOwn(JsonWriter& json, const Graph& /*graph*/, const Counts& counts, NodeId node)
{
    writeCount(json, counts.of(node));
    if (const std::optional<Time> time = counts.selfTime(node)) {
        json.field(counts.inSeconds() ? "selfSeconds" : "selfCost", rounded(time->amount));
        json.field("selfBasis", nameOf(time->basis));
    }
    if (const std::optional<Time> time = counts.inclusiveTime(node)) {
        json.field(counts.inSeconds() ? "inclusiveSeconds" : "inclusiveCost", rounded(time->amount));
        json.field("inclusiveBasis", nameOf(time->basis));
    }
    if (!counts.inSeconds() && (counts.selfTime(node) || counts.inclusiveTime(node)))
        json.field("costUnit", counts.timeUnit);
    if (counts.isStale(node))
        json.field("stale", true);
}

void writeOwn(JsonWriter& json, const Graph& graph, const Counts& counts, EdgeId edge)
{
    writeCount(json, counts.of(edge));
    if (counts.of(edge).value_or(Count{}).value == 0 ||
        !std::ranges::binary_search(counts.sites, edge, {}, &SiteCount::edge))
        return;
    std::vector<std::optional<std::uint64_t>> values;
    for (const CallSite& site : graph.edges[edge].sites) {
        const auto count = site.position ? counts.at(graph, edge, *site.position) : std::nullopt;
        values.push_back(count ? std::optional(count->value) : std::nullopt);
    }
    json.field("siteCounts", values);
}

template <class Id> void writeAll(JsonWriter& json, const Program& program, Id id)
{
    writeOwn(json, program.graph, program.counts, id);
    if (program.runs.size() > 1)
        json.objects("runs", program.runs, [&](const Run& run) { writeOwn(json, program.graph, run.counts, id); });
    if (program.baseline)
        json.object("baseline", [&] { writeOwn(json, program.graph, program.baseline->counts, id); });
}

void writeControlFlow(JsonWriter& json, const Excerpt& excerpt, const ControlFlow& all)
{
    const auto writeFunction = [&](const auto& entry) {
        const FunctionFlow& flow = entry.second;
        json.field("node", entry.first);
        json.objects("blocks", flow.blocks.ids(), [&](BasicBlockId block) {
            json.field("id", block);
            writeCount(json, flow.blocks[block].count);
            json.objects("lines", flow.blocks[block].lines,
                         [&](Position line) { writePosition(json, excerpt.program.graph, line); });
        });
        json.objects("edges", flow.edges, [&](const FlowEdge& edge) {
            json.field("from", edge.from);
            json.field("to", edge.to);
            json.field("label", printable(edge.label));
            writeCount(json, edge.count);
        });
    };
    json.records("controlFlow", all.functions, writeFunction,
                 [&](const auto& entry) { return excerpt.holds(entry.first); });
}

void writeTrace(JsonWriter& json, const Excerpt& excerpt, const Trace& trace)
{
    const auto isHeld = [&](TracePointId point) { return excerpt.holds(trace.points[point].function); };
    const auto writePoint = [&](TracePointId id) {
        const TracePoint& point = trace.points[id];
        json.field("id", id);
        json.field("node", point.function);
        json.field("block", point.block);
        writePosition(json, excerpt.program.graph, point.position);
        json.objects("variables", point.variables, [&](const TracedVariable& variable) {
            json.field("name", variable.name);
            json.field("type", nameOf(variable.type));
            json.field("role", nameOf(variable.role));
        });
    };
    const auto writeRecord = [&](const TraceRecord& record) {
        json.field("point", record.point);
        json.field("thread", record.thread);
        json.field("depth", record.depth);
        json.field("bits", trace.valuesOf(record));
    };
    json.field("dropped", trace.dropped);
    json.records("points", trace.points.ids(), writePoint, isHeld);
    json.records("records", trace.records, writeRecord,
                 [&](const TraceRecord& record) { return isHeld(record.point); });
}

void writeRun(JsonWriter& json, const Excerpt& excerpt, const Run& run, bool isTheSum)
{
    json.field("name", printable(run.name));
    json.field("records", run.records);
    json.field("matchedRecords", run.matchedRecords);
    if (!isTheSum)
        writeArcs(json, excerpt, run.counts);
    if (run.controlFlow)
        writeControlFlow(json, excerpt, *run.controlFlow);
    if (run.trace)
        json.object("trace", [&] { writeTrace(json, excerpt, *run.trace); });
}

} // namespace

void writePosition(JsonWriter& json, const Graph& graph, const std::optional<Position>& position)
{
    json.field("file", position ? std::optional<std::string_view>(graph.files[position->file].path) : std::nullopt);
    json.field("fileId", position ? std::optional(position->file) : std::nullopt);
    json.field("line", position && position->line != 0 ? std::optional(position->line) : std::nullopt);
}

void writeCount(JsonWriter& json, std::optional<Count> count)
{
    json.field("count", count ? std::optional(count->value) : std::nullopt);
    if (count)
        json.field("basis", nameOf(count->basis));
}

void writeMeasures(JsonWriter& json, const Program& program, NodeId node)
{
    writeAll(json, program, node);
}

void writeMeasures(JsonWriter& json, const Program& program, EdgeId edge)
{
    writeAll(json, program, edge);
}

void writeArcs(JsonWriter& json, const Excerpt& excerpt, const Counts& counts)
{
    json.records(
        "arcs", counts.arcs,
        [&](const Arc& arc) {
            json.field("from", arc.from);
            json.field("to", arc.to);
            writeCount(json, arc.count);
            json.field("explained", arc.explained);
        },
        [&](const Arc& arc) { return excerpt.holds(arc.to) && (!arc.from || excerpt.holds(*arc.from)); });
}

void writeRuns(JsonWriter& json, const Excerpt& excerpt)
{
    const Program& program = excerpt.program;
    json.records("runs", program.runs, [&](const Run& run) { writeRun(json, excerpt, run, program.runs.size() == 1); });
    if (program.baseline)
        json.object("baseline", [&] { writeRun(json, excerpt, *program.baseline, false); });
}

void writeStackDepths(JsonWriter& json, const Excerpt& excerpt)
{
    // A depth rests on functions that a part of the graph may lack.
    if (!excerpt.program.stackDepths || !excerpt.whole)
        return;
    const StackDepths& depths = *excerpt.program.stackDepths;
    json.object("stack", [&] {
        json.field("roots", depths.roots);
        json.records("frames", depths.frames.ids(), [&](FrameId id) {
            const StackFrame& frame = depths.frames[id];
            json.field("id", id);
            json.field("node", frame.node);
            json.field("deepest", depths.deepest[frame.node] == id);
            json.field("size", frame.size);
            json.field("depth", frame.depth);
            json.field("next", frame.next);
            json.field("recursion", frame.doubts.recursion);
            json.field("dynamicFrame", frame.doubts.dynamicFrame);
            json.field("unresolvedCall", frame.doubts.unresolvedCall);
        });
    });
}

} // namespace arcscope
