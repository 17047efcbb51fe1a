#include "core/graph/ControlFlow.h"
#include "core/graph/Trace.h"
#include "core/stored/Reader.h"

namespace arcscope::stored {
namespace {

std::optional<Count> countOf(const Field& measures)
{
    if (!measures || !measures["count"])
        return std::nullopt;
    return Count{measures["count"].number(), measures["basis"].word(Basis::Estimated)};
}

std::optional<Time> timeOf(const Field& amount, const Field& basis)
{
    return amount ? std::optional(Time{amount.amount(), basis.word(Basis::Estimated)}) : std::nullopt;
}

template <class Values> bool anyKnown(const Values& values)
{
    return std::ranges::any_of(values, [](const auto& value) { return value.has_value(); });
}

} // namespace

void Reader::readRuns(const std::string& name)
{
    Counts sum = readCounts(m_root["arcs"], std::identity());
    const Field runs = m_root["runs"];
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const auto part = [index](const Field& record) {
            return record["runs"] ? record["runs"].at(index) : record["runs"];
        };
        const Field run = runs.at(index);
        m_program.runs.push_back(readRun(run, runs.size() == 1 ? sum : readCounts(run["arcs"], part)));
    }
    if (m_program.runs.empty() && (anyKnown(sum.nodes) || anyKnown(sum.edges) || !sum.arcs.empty()))
        m_program.runs.push_back({name, sum});
    if (!m_program.runs.empty())
        m_program.counts = std::move(sum);

    if (const Field baseline = m_root["baseline"]) {
        if (m_program.runs.empty())
            baseline.refuse("has no run to be compared with");
        m_program.baseline =
            readRun(baseline, readCounts(baseline["arcs"], [](const Field& record) { return record["baseline"]; }));
    }
}

Run Reader::readRun(const Field& record, Counts counts)
{
    return {record["name"].text(),
            std::move(counts),
            record["records"].numberOrZero(),
            record["matchedRecords"].numberOrZero(),
            readControlFlow(record["controlFlow"]),
            readTrace(record["trace"])};
}

Counts Reader::readCounts(const Field& arcs, const Part& part) const
{
    Counts counts{.arcs = readArcs(arcs)};
    counts.nodes.resize(m_nodes.size());
    counts.selfTimes.resize(m_nodes.size());
    counts.inclusiveTimes.resize(m_nodes.size());
    for (const NodeId node : m_nodes.ids()) {
        const Field measures = part(m_nodes[node]);
        if (!measures)
            continue;
        counts.nodes[node] = countOf(measures);
        const Field unit = measures["costUnit"];
        if (unit)
            counts.timeUnit = unit.text();
        counts.selfTimes[node] = timeOf(measures[unit ? "selfCost" : "selfSeconds"], measures["selfBasis"]);
        counts.inclusiveTimes[node] =
            timeOf(measures[unit ? "inclusiveCost" : "inclusiveSeconds"], measures["inclusiveBasis"]);
        if (measures["stale"].flagOr(false))
            counts.stale.push_back(node);
    }
    if (!anyKnown(counts.selfTimes) && !anyKnown(counts.inclusiveTimes))
        counts.selfTimes = counts.inclusiveTimes = {};
    for (const EdgeId edge : m_edges.ids()) {
        const Field measures = part(m_edges[edge]);
        counts.edges.add(countOf(measures));
        const std::vector<CallSite>& sites = m_graph.edges[edge].sites;
        for (std::size_t site = 0; measures && site < std::min(sites.size(), measures["siteCounts"].size()); ++site) {
            const Field value = measures["siteCounts"].at(site);
            const bool isRepeat = site > 0 && sites[site].position == sites[site - 1].position;
            if (value && sites[site].position && !isRepeat)
                counts.sites.push_back({edge, *sites[site].position, {value.number()}});
        }
    }
    return counts;
}

std::vector<Arc> Reader::readArcs(const Field& arcs) const
{
    std::vector<Arc> result = arcs.list([&](const Field& arc) {
        return Arc{m_nodes.ifNamed(arc["from"]), m_nodes.named(arc["to"]),
                   Count{arc["count"].number(), arc["basis"].word(Basis::Estimated)}, arc["explained"].flagOr(true)};
    });
    const auto ends = [](const Arc& arc) { return std::pair(arc.from, arc.to); };
    std::ranges::sort(result, {}, ends);
    if (std::ranges::adjacent_find(result, {}, ends) != result.end())
        arcs.refuse("has two arcs between the same functions");
    return result;
}

std::shared_ptr<const ControlFlow> Reader::readControlFlow(const Field& functions)
{
    if (!functions)
        return nullptr;
    ControlFlow flow;
    for (std::size_t index = 0; index < functions.size(); ++index) {
        const Field record = functions.at(index);
        const NodeId node = m_nodes.named(record["node"]);
        const auto [entry, isNew] = flow.functions.try_emplace(node);
        if (!isNew)
            record["node"].refuse("is listed twice");

        const auto readLine = [&](const Field& line) {
            const std::optional<Position> position = readPosition(line, m_graph.nodes[node].position);
            if (!position)
                line.refuse("lies in no file");
            return *position;
        };
        const Table<BasicBlockId> blocks(record["blocks"], "basic block");
        if (blocks.size() == 0)
            record["blocks"].refuse("is empty");
        for (const BasicBlockId block : blocks.ids())
            entry->second.blocks.add({blocks[block]["lines"].list(readLine), countOf(blocks[block])});
        entry->second.edges = record["edges"].list([&](const Field& edge) {
            return FlowEdge{blocks.named(edge["from"]), blocks.named(edge["to"]), edge["label"].textOr(""),
                            countOf(edge)};
        });
    }
    return std::make_shared<const ControlFlow>(std::move(flow));
}

std::shared_ptr<const Trace> Reader::readTrace(const Field& record)
{
    if (!record)
        return nullptr;
    Trace trace{.dropped = record["dropped"].numberOrZero()};
    const Table<TracePointId> points(record["points"], "point");
    for (const TracePointId id : points.ids()) {
        const Field& point = points[id];
        trace.points.add({m_nodes.named(point["node"]),
                          point["block"] ? std::optional(static_cast<BasicBlockId>(point["block"].number(UINT32_MAX)))
                                         : std::nullopt,
                          readPosition(point), point["variables"].list([](const Field& variable) {
                              return TracedVariable{variable["name"].text(),
                                                    variable["type"].word(TracedVariable::Type::Pointer),
                                                    variable["role"].word(TracedVariable::Role::Result)};
                          })});
    }
    trace.records = record["records"].list([&](const Field& entry) {
        const TraceRecord result{points.named(entry["point"]),
                                 static_cast<std::uint32_t>(entry["thread"].number(UINT32_MAX)),
                                 static_cast<std::uint32_t>(entry["depth"].number(UINT32_MAX)), trace.values.size()};
        for (std::size_t index = 0; index < trace.points[result.point].variables.size(); ++index)
            trace.values.push_back(entry["bits"].at(index).number());
        return result;
    });
    return std::make_shared<const Trace>(std::move(trace));
}

} // namespace arcscope::stored
