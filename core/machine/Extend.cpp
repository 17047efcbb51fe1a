#include "core/machine/Firmware.h"
#include "core/machine/MachineCode.h"
#include "core/merge/RoutineNodes.h"
#include "core/support/Sorted.h"

namespace arcscope {
namespace {

using namespace machine;

/// The routine's function, and those that were inlined into it.
std::vector<NodeId> authorsOf(RoutineId routine, NodeId node, Firmware& firmware, const MergeContext& context)
{
    std::vector<NodeId> authors{node};
    for (const InlinedBody& body : firmware.debugInfo.inlinedIn(firmware.executable.routines()[routine]))
        std::ranges::copy(context.nodesNamed(body.symbol), std::back_inserter(authors));
    sortUnique(authors);
    return authors;
}

/// Machine code alone lets a pointer lead to any function whose address is taken, which would make most depths endless.
Dispatches dispatchesOf(std::span<const NodeId> authors, const Graph& graph, const RoutineNodes& nodes, bool hasBitcode)
{
    Dispatches found;
    bool anyUnknown = false;
    for (const NodeId author : authors) {
        for (const EdgeId id : graph.edgesFrom(author)) {
            const Edge& edge = graph.edges[id];
            if (edge.kind != EdgeKind::Calls || edge.dispatch == Dispatch::Direct)
                continue;
            const bool isKnown = (hasBitcode || edge.dispatch == Dispatch::Virtual) &&
                                 std::ranges::count(edge.sites, Resolution::Unresolved, &CallSite::resolution) == 0;
            found.complete |= isKnown;
            anyUnknown |= !isKnown;
            for (const NodeId target : isKnown ? targetsOf(graph, edge) : std::vector<NodeId>())
                std::ranges::copy(nodes.routinesOf(target), std::back_inserter(found.targets));
        }
    }
    found.complete &= !anyUnknown;
    sortUnique(found.targets);
    return found;
}

} // namespace

void addMachineCode(Program& program, const FileContent& file, bool hasBitcode, const MergeInputs& inputs,
                    const Job& job)
{
    Firmware firmware(file, job);
    MergeContext context(program, inputs, job);
    Graph& graph = program.graph;
    RoutineNodes routineNodes(firmware.executable, firmware.debugInfo, context);
    const std::vector<RoutineId> routines(firmware.flows.ids().begin(), firmware.flows.ids().end());
    routineNodes.matchByName(routines);
    routineNodes.addMissing(routines, true);
    IdVector<RoutineId, NodeId> nodes;
    for (const RoutineId routine : routines)
        nodes.add(*routineNodes.nodeOf(routine));

    std::vector<std::pair<NodeId, NodeId>> calls;
    for (const RoutineId routine : routines) {
        for (const nios2::Transfer& transfer : firmware.flows[routine].transfers) {
            const auto callee = firmware.destinationOf(transfer);
            if (callee && graph.nodes[nodes[routine]].native && !firmware.isProfilingHook(*callee) &&
                !routineNodes.continues(routine, *callee))
                calls.emplace_back(nodes[routine], nodes[*callee]);
        }
    }
    graph.addCalls(std::move(calls));

    IdVector<RoutineId, Dispatches> dispatches(routines.size());
    for (const RoutineId routine : routines) {
        if (std::ranges::any_of(firmware.flows[routine].transfers, &Branch::indirect, &nios2::Transfer::branch))
            dispatches[routine] =
                dispatchesOf(authorsOf(routine, nodes[routine], firmware, context), graph, routineNodes, hasBitcode);
    }
    program.stackDepths = std::make_shared<StackDepths>(stackDepthsOf(firmware, nodes, dispatches, graph));
}

} // namespace arcscope
