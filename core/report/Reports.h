#pragma once

#include "core/report/Cells.h"

// Each report, and what they share.

namespace arcscope::reporting {

Report summary(const ReportSubject& subject);
Report hottestFunctions(const ReportSubject& subject);
Report hottestArcs(const ReportSubject& subject);
Report cycles(const ReportSubject& subject);
Report unreachable(const ReportSubject& subject);
Report reachableButIdle(const ReportSubject& subject);
Report singleTargets(const ReportSubject& subject);
Report unexplainedArcs(const ReportSubject& subject);
Report unresolvedCalls(const ReportSubject& subject);
Report changes(const ReportSubject& subject);
Report stackDepths(const ReportSubject& subject);
Report flowEdges(const ReportSubject& subject);
Report tracedValues(const ReportSubject& subject);
Report shortestPath(const ReportSubject& subject);

using Kind = ReportColumn::Kind;

inline constexpr ReportColumn functionColumn{"function", "Function", Kind::Name};
inline constexpr ReportColumn callerColumn{"caller", "Caller", Kind::Name};
inline constexpr ReportColumn calleeColumn{"callee", "Callee", Kind::Name};
inline constexpr ReportColumn callsColumn{"calls", "Calls", Kind::Number};
inline constexpr ReportColumn placeColumn{"place", "Place", Kind::Place};

/// 0 for a count that is unknown, so that it sorts last.
inline std::uint64_t rankOf(const std::optional<Count>& count)
{
    return count ? count->value : 0;
}

/// Blank when `whole` is 0.
Cell percentageOf(std::optional<Count> part, std::optional<Count> whole);

/// The line of the first call by which `caller` may enter or name `callee`.
std::optional<Position> siteOf(const Graph& graph, NodeId caller, NodeId callee);

/// Throws Error unless the subject has a profile.
void requireCounts(const ReportSubject& subject);

/// Says how many functions changed after the run, if any did.
void noteStale(Report& report, const Counts& counts);

/// The functions that the view options leave for a report.
class Extent {
public:
    Extent(const ReportSubject& subject, const ViewOptions& view);
    explicit Extent(const ReportSubject& subject) : Extent(subject, subject.view) {}

    bool holds(NodeId node) const { return m_followed[node]; }

    /// The callee may lie just outside the include prefixes.
    bool holds(const Arc& arc) const
    {
        return m_reached[arc.to] && (arc.from ? m_followed[*arc.from] : m_followed[arc.to]);
    }

    /// For findings that ask for a change of the code: nobody can change the library's, so it is left out unless
    /// the options ask for it. Counts what it turns away.
    bool admits(NodeId node);

    /// Says how many findings `admits` turned away.
    void noteOmissions(Report& report) const;

private:
    const Graph& m_graph;
    IdVector<NodeId, bool> m_reached;
    IdVector<NodeId, bool> m_followed;
    IdVector<NodeId, bool> m_hidden;
    std::size_t m_omitted = 0;
};

} // namespace arcscope::reporting
