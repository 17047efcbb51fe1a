#include "core/merge/gmon/Gaps.h"

#include "core/merge/Remainders.h"

#include <algorithm>
#include <array>
#include <utility>

namespace arcscope {
namespace {

/// Walks over every function that may have run, from those that certainly did.
class GapFinder {
public:
    GapFinder(Observations& observed, const ProfiledProgram& program)
        : m_observed(observed), m_program(program), m_graph(program.context.graph()), m_state(m_graph.nodes.size())
          // glibc records a call only when it comes from within the executable.
          ,
          m_callsLibraries(std::ranges::count(program.code.executable().sections(), ".interp", &Section::name) > 0)
    {
    }

    void run(bool severalRuns)
    {
        for (const ObservedArc& arc : m_observed.arcs) {
            if (arc.from != arc.to)
                m_state[arc.to].entered = true;
            visit(arc.to);
            if (arc.from)
                visit(*arc.from);
        }
        std::vector<NodeId> ran = m_pending;
        for (const NodeId node : m_graph.nodes.ids()) {
            const std::optional<Time> time = m_observed.of(node).selfTime;
            if (time && time->amount > 0 && time->basis == Basis::Measured)
                ran.push_back(node);
            if (m_graph.nodes[node].qualifiedName == "main" && m_observed.of(node).watched && m_callsLibraries)
                enterFromOutside(node, {1, severalRuns ? Basis::Estimated : Basis::Derived});
            else if ((m_graph.nodes[node].entry && !m_state[node].entered) ||
                     (m_callsLibraries && fillsLibrarySlot(node)))
                enterFromOutside(node);
        }
        finishVisits();
        for (const NodeId node : ran) {
            if (!m_state[node].entered)
                enterFromOutside(node);
        }
        finishVisits();
    }

private:
    struct State {
        bool visited = false;
        bool entered = false; ///< some arc from another function accounts for its having run
        bool outside = false;
    };

    /// Whether it overrides a method, or fills a field, that a library calls out of our sight.
    bool fillsLibrarySlot(NodeId node) const
    {
        if (!m_observed.of(node).watched || std::ranges::all_of(m_graph.edgesTo(node), [this](EdgeId id) {
                return m_graph.edges[id].kind == EdgeKind::Calls;
            }))
            return false;
        return std::ranges::any_of(m_program.routes.slotsAbove(node).subspan(1), [this](const Routes::Step& step) {
            const Node& slot = m_graph.nodes[step.slot];
            return slot.abstract ? slot.library && m_graph.edgesTo(step.slot).empty() : slot.native;
        });
    }

    void visit(NodeId node)
    {
        if (!std::exchange(m_state[node].visited, true))
            m_pending.push_back(node);
    }

    void finishVisits()
    {
        while (!m_pending.empty()) {
            m_program.context.job().throwIfStopped();
            const NodeId node = m_pending.back();
            m_pending.pop_back();
            for (const Inlining::Call& call : m_program.inlining.callsLostIn(node)) {
                m_observed.arcs.push_back({call.from, call.to, unrecorded});
                m_observed.of(call.to).callsWatched = true;
                m_state[call.to].entered = true;
                followUnwatched(call.to);
            }
            followUnwatched(node);
        }
    }

    void followUnwatched(NodeId node)
    {
        for (const EdgeId id : m_graph.edgesFrom(node)) {
            const Edge& edge = m_graph.edges[id];
            if (edge.dispatch == Dispatch::Callback && m_callsLibraries) {
                m_observed.arcs.push_back({node, edge.to, unrecorded});
                enterFromOutside(edge.to);
            } else if (edge.dispatch == Dispatch::Direct && !m_observed.of(edge.to).watched) {
                visit(edge.to);
            }
        }
    }

    /// Its tail calls carry the library's return address too, and are dropped with it.
    void enterFromOutside(NodeId first, Count count = unrecorded)
    {
        if (m_state[first].outside)
            return;
        m_observed.arcs.push_back({std::nullopt, first, count});
        std::vector<NodeId> chain;
        const auto join = [&](NodeId node) {
            m_state[node].entered = true;
            visit(node);
            if (!std::exchange(m_state[node].outside, true))
                chain.push_back(node);
        };
        for (join(first); !chain.empty();) {
            const NodeId node = chain.back();
            chain.pop_back();
            for (const Inlining::Call& call : tailCallsOf(node)) {
                m_observed.arcs.push_back({call.from, call.to, unrecorded});
                join(call.to);
            }
        }
    }

    std::vector<Inlining::Call> tailCallsOf(NodeId node) const
    {
        std::vector<Inlining::Call> calls;
        for (const RoutineId routine : m_program.nodes.routinesOf(node)) {
            for (const Branch& branch : m_program.code.branchesOf(routine)) {
                if (branch.call)
                    continue;
                if (branch.indirect())
                    addDispatched(node, calls);
                const std::optional<RoutineId> callee = m_program.code.destinationOf(branch);
                if (!callee || m_program.nodes.continues(routine, *callee))
                    continue;
                for (const NodeId author : m_program.inlining.authorsOf(routine, branch.instruction.start, *callee)) {
                    for (const NodeId target : m_program.nodes.nodesOf(*callee))
                        calls.push_back({author, target});
                }
            }
        }
        return calls;
    }

    void addDispatched(NodeId caller, std::vector<Inlining::Call>& calls) const
    {
        for (const EdgeId id : m_graph.edgesFrom(caller)) {
            if (!m_graph.edges[id].dispatched())
                continue;
            for (const NodeId target : targetsOf(m_graph, m_graph.edges[id])) {
                if (!m_graph.nodes[target].abstract)
                    calls.push_back({caller, target});
            }
        }
    }

    Observations& m_observed;
    const ProfiledProgram& m_program;
    const Graph& m_graph;
    IdVector<NodeId, State> m_state;
    std::vector<NodeId> m_pending;
    bool m_callsLibraries;
};

} // namespace

void markUnrecordedCalls(Observations& observed, const ProfiledProgram& program, bool severalRuns)
{
    GapFinder(observed, program).run(severalRuns);
}

bool startsThreads(const Observations& observed, const ProfiledProgram& program)
{
    HashSet<NodeId> ran;
    for (const ObservedArc& arc : observed.arcs) {
        if (arc.count.value > 0) {
            ran.insert(arc.to);
            ran.insert(arc.from.value_or(arc.to));
        }
    }
    for (const NodeId node : ran) {
        for (const RoutineId routine : program.nodes.routinesOf(node)) {
            if (std::ranges::any_of(program.code.branchesOf(routine),
                                    [&](const Branch& b) { return program.code.goesTo(b, threadStarters); }))
                return true;
        }
    }
    return false;
}

} // namespace arcscope
