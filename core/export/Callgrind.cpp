#include "core/export/Writers.h"
#include "core/graph/InclusiveTime.h"
#include "core/support/Error.h"
#include "core/support/HashMap.h"
#include "core/support/Text.h"

#include <fmt/format.h>

#include <cmath>

// The format has costs and calls. The first cost here is the profile's time, if it has any. The last is "Calls": each
// function's own is the times that it was entered. What a call costs is its share of the callee's total, by number.

namespace arcscope {
namespace {

struct Event {
    std::string name;
    double scale = 1;
    IdVector<NodeId, std::optional<Time>> self, inclusive;
};

std::vector<Event> eventsOf(const Counts& counts, const Graph& graph)
{
    std::vector<Event> events;
    if (counts.timed()) {
        std::string name = counts.inSeconds()                  ? "Microseconds"
                           : counts.timeUnit == "instructions" ? "Ir"
                                                               : counts.timeUnit;
        std::erase(name, ' ');
        events.push_back({name, counts.inSeconds() ? 1e6 : 1, counts.selfTimes, counts.inclusiveTimes});
    }
    Counts entries{.nodes = counts.nodes, .arcs = counts.arcs};
    for (const NodeId node : graph.nodes.ids())
        entries.selfTimes.add(
            Time{graph.nodes[node].abstract ? 0 : static_cast<double>(counts.of(node).value_or(Count{}).value)});
    events.push_back({"Calls", 1, entries.selfTimes, estimateInclusiveTimes(entries)});
    return events;
}

class Writer {
public:
    Writer(const Excerpt& excerpt, const Sink& sink)
        : m_excerpt(excerpt), m_graph(excerpt.program.graph), m_counts(excerpt.counts), m_sink(sink),
          m_events(eventsOf(m_counts, m_graph))
    {
    }

    void write()
    {
        m_sink(fmt::format("# callgrind format\nversion: 1\ncreator: arcscope\ncmd: {}\n",
                           printable(m_excerpt.program.name)));
        if (const std::string notice = incompleteNotice(m_excerpt.program); !notice.empty())
            m_sink("desc: " + notice + '\n');
        if (!std::ranges::all_of(m_counts.arcs, isExact, &Arc::count))
            m_sink("desc: Note: some counts are estimates\n");
        m_sink("desc: Note: the cost of a call is its share of the callee's, by number\npositions: line\nevents:");
        for (const Event& event : m_events)
            m_sink(' ' + event.name);
        m_sink("\n");

        for (const NodeId node : m_excerpt.nodes) {
            const bool ran = std::ranges::any_of(
                m_events, [&](const Event& event) { return event.self[node].value_or(Time{}).amount > 0; });
            if (!ran && m_counts.arcsFrom(node).empty())
                continue;
            m_sink(fmt::format("\nfl={}\nfn={}\n{}{}\n", fileOf(node), functionOf(node), lineOf(node),
                               costsOf(node, &Event::self, 1)));
            for (const Arc& arc : m_counts.arcsFrom(node))
                writeCall(arc, lineOfCall(arc));
        }
        m_sink("\nfl=???\nfn=(outside)\n");
        for (const Arc& arc : m_counts.arcs) {
            if (!arc.from)
                writeCall(arc, 0);
        }
    }

private:
    void writeCall(const Arc& arc, std::uint32_t line)
    {
        if (!m_excerpt.holds(arc.to))
            return;
        double entries = static_cast<double>(std::max(m_counts.of(arc.to).value_or(arc.count).value, arc.count.value));
        for (const Arc& own : m_counts.arcsFrom(arc.to))
            entries -= own.to == arc.to ? static_cast<double>(own.count.value) : 0;
        const double share = arc.from == arc.to ? 0 : static_cast<double>(arc.count.value) / std::max(entries, 1.0);
        m_sink(fmt::format("cfi={}\ncfn={}\ncalls={} {}\n{}{}\n", fileOf(arc.to), functionOf(arc.to), arc.count.value,
                           lineOf(arc.to), line, costsOf(arc.to, &Event::inclusive, std::min(share, 1.0))));
    }

    std::string costsOf(NodeId node, IdVector<NodeId, std::optional<Time>> Event::* kind, double share) const
    {
        std::string text;
        for (const Event& event : m_events)
            text += fmt::format(" {:.0f}", (event.*kind)[node].value_or(Time{}).amount * event.scale * share);
        return text;
    }

    std::uint32_t lineOf(NodeId node) const { return m_graph.nodes[node].position.value_or(Position{}).line; }

    std::uint32_t lineOfCall(const Arc& arc) const
    {
        for (const EdgeId id : m_graph.edgesFrom(*arc.from)) {
            if (const Edge& edge = m_graph.edges[id];
                edge.to == arc.to && !edge.sites.empty() && edge.sites.front().position)
                return edge.sites.front().position->line;
        }
        return lineOf(*arc.from);
    }

    static std::string compressed(HashSet<std::size_t>& known, std::size_t id, std::string_view name)
    {
        return known.insert(id).second ? fmt::format("({}) {}", id, name) : fmt::format("({})", id);
    }

    std::string functionOf(NodeId node)
    {
        return compressed(m_functions, indexOf(node) + 1, m_graph.nodes[node].qualifiedName);
    }

    std::string fileOf(NodeId node)
    {
        const auto& position = m_graph.nodes[node].position;
        return position
                   ? compressed(m_files, indexOf(position->file) + 1, printable(m_graph.files[position->file].location))
                   : "???";
    }

    const Excerpt& m_excerpt;
    const Graph& m_graph;
    const Counts& m_counts;
    const Sink& m_sink;
    std::vector<Event> m_events;
    HashSet<std::size_t> m_files, m_functions;
};

} // namespace

void writeCallgrind(const Excerpt& excerpt, const Sink& sink)
{
    if (excerpt.counts.empty())
        throw Error("The callgrind format holds a run, and the inputs have none. Add a profile to them.");
    Writer(excerpt, sink).write();
}

} // namespace arcscope
