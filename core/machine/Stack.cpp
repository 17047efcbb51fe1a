#include "core/machine/Firmware.h"

#include <algorithm>

namespace arcscope::machine {
namespace {

struct Descent {
    FrameId into{};
    std::uint32_t stack = 0; ///< of the caller's frame, in use meanwhile
};

using Descents = IdVector<FrameId, std::vector<Descent>>;

/// Depth first. A call back into the current path is left out, and is recursion unless it takes no stack.
void measure(IdVector<FrameId, StackFrame>& frames, const Descents& descents)
{
    enum class State : std::uint8_t { New, OnPath, Done };
    struct Visit {
        FrameId frame{};
        std::size_t next = 0;
    };
    IdVector<FrameId, State> states(frames.size());
    IdVector<FrameId, std::uint64_t> above(frames.size());
    for (const FrameId start : frames.ids()) {
        for (std::vector<Visit> path(states[start] == State::New ? 1 : 0, {start}); !path.empty();) {
            const FrameId id = path.back().frame;
            StackFrame& frame = frames[id];
            states[id] = State::OnPath;
            if (path.back().next == descents[id].size()) {
                states[id] = State::Done;
                path.pop_back();
                continue;
            }
            const auto [callee, stack] = descents[id][path.back().next];
            if (states[callee] == State::New) {
                above[callee] = above[id] + stack;
                path.push_back({callee});
                continue;
            }
            ++path.back().next;
            if (states[callee] == State::OnPath && above[id] + stack > above[callee]) {
                frame.doubts.recursion = frames[callee].node;
            } else if (states[callee] == State::Done && stack + frames[callee].depth > frame.depth) {
                frame.depth = stack + frames[callee].depth;
                frame.next = callee;
            }
        }
    }
}

void passDoubtsToCallers(IdVector<FrameId, StackFrame>& frames, const IdVector<FrameId, std::vector<FrameId>>& callers)
{
    for (const auto doubt : {&StackDoubts::recursion, &StackDoubts::dynamicFrame, &StackDoubts::unresolvedCall}) {
        std::vector<FrameId> reached;
        std::ranges::copy_if(frames.ids(), std::back_inserter(reached),
                             [&](FrameId id) { return (frames[id].doubts.*doubt).has_value(); });
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (const FrameId caller : callers[reached[next]]) {
                if (!(frames[caller].doubts.*doubt)) {
                    frames[caller].doubts.*doubt = frames[reached[next]].doubts.*doubt;
                    reached.push_back(caller);
                }
            }
        }
    }
}

} // namespace

StackDepths stackDepthsOf(const Firmware& firmware, const IdVector<RoutineId, NodeId>& nodes,
                          const IdVector<RoutineId, Dispatches>& dispatches, const Graph& graph)
{
    StackDepths depths;
    Descents descents(nodes.size());
    IdVector<FrameId, std::vector<FrameId>> callers(nodes.size());
    for (const RoutineId routine : nodes.ids()) {
        const nios2::RoutineFlow& flow = firmware.flows[routine];
        const FrameId id = depths.frames.add({nodes[routine], flow.frameSize, flow.frameSize});
        StackDoubts& doubts = depths.frames[id].doubts;
        if (flow.dynamicFrame)
            doubts.dynamicFrame = nodes[routine];
        for (const nios2::Transfer& transfer : flow.transfers) {
            const auto callee = firmware.destinationOf(transfer);
            if (!callee && !(transfer.branch.indirect() && dispatches[routine].complete))
                doubts.unresolvedCall = nodes[routine];
            for (const RoutineId target : callee ? std::span(&*callee, 1) : std::span(dispatches[routine].targets)) {
                descents[id].push_back({static_cast<FrameId>(target), transfer.stack});
                callers[static_cast<FrameId>(target)].push_back(id);
            }
        }
    }
    measure(depths.frames, descents);
    passDoubtsToCallers(depths.frames, callers);

    depths.deepest.resize(graph.nodes.size());
    IdVector<NodeId, bool> called(graph.nodes.size());
    for (const FrameId id : depths.frames.ids()) {
        const StackFrame& frame = depths.frames[id];
        if (!depths.of(frame.node) || frame.depth > depths.of(frame.node)->depth)
            depths.deepest[frame.node] = id;
        called[frame.node] = called[frame.node] || std::ranges::any_of(callers[id], [&](FrameId caller) {
                                 return depths.frames[caller].node != frame.node;
                             });
    }
    std::ranges::copy_if(graph.nodes.ids(), std::back_inserter(depths.roots), [&](NodeId node) {
        return depths.of(node) && (!called[node] || graph.nodes[node].qualifiedName == "main");
    });
    std::ranges::stable_sort(depths.roots, std::greater(), [&](NodeId node) { return depths.of(node)->depth; });
    return depths;
}

} // namespace arcscope::machine
