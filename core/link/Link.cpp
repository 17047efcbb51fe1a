#include "core/link/Link.h"

#include "core/link/Callbacks.h"
#include "core/link/Functions.h"
#include "core/link/HandOn.h"
#include "core/link/PointerSlots.h"

namespace arcscope {
namespace {

void addDirectCalls(Linker& linker)
{
    for (const ModuleId id : linker.modules.ids()) {
        const facts::Facts& module = linker.modules[id];
        for (const facts::Call& call : module.calls) {
            if (linker.isReplaced(id, call.caller))
                continue;
            const NodeId caller = linker.nodes[id][call.caller];
            const CallSite site{linker.positionOf(call.location, id), Resolution::Symbol, call.inlined};
            for (const NodeId callee : linker.nodesOf(id, call.callee)) {
                if (callee != caller || !handsOn(module, call.caller, call.callee))
                    linker.addCall(caller, callee, Dispatch::Direct, site);
            }
        }
        for (const facts::FunctionId alias : module.functions.ids()) {
            const auto aliasee = module.functions[alias].aliasee;
            if (aliasee && linker.nodes[id][alias] != linker.nodes[id][*aliasee] &&
                module.functions[alias].linkage != facts::Linkage::Weak)
                linker.addCall(linker.nodes[id][alias], linker.nodes[id][*aliasee], Dispatch::Direct,
                               {.inlined = true});
        }
    }
}

void addDispatchedCalls(Linker& linker, const Job& job)
{
    using Kind = facts::Endpoint::Kind;
    ProgramTypes types(linker);
    VirtualCalls virtualCalls(linker, types);
    PointerSlots pointers(linker, types);
    for (const ModuleId module : linker.modules.ids()) {
        job.throwIfStopped();
        for (const facts::DispatchedCall& call : linker.modules[module].dispatchedCalls) {
            if (linker.isReplaced(module, call.caller))
                continue;
            for (const facts::Endpoint& source : call.sources) {
                Destination destination;
                if (source.kind == Kind::Vtable)
                    destination = virtualCalls.resolve(source, call.signature, module);
                const Dispatch dispatch = destination.slots.empty() ? Dispatch::Indirect : Dispatch::Virtual;
                if (source.kind == Kind::MemberPointer)
                    destination = virtualCalls.resolveMember(source.access, call.signature, module);
                if (destination.slots.empty())
                    destination = pointers.resolve(source, call.signature, module);
                for (const NodeId slot : destination.slots) {
                    linker.addCall(linker.nodes[module][call.caller], slot, dispatch,
                                   {linker.positionOf(call.location, module), destination.resolution});
                }
            }
        }
    }
    addFunctionCallbacks(linker, pointers);
    addMethodCallbacks(linker, virtualCalls.hierarchy());
}

} // namespace

Linked link(const IdVector<ModuleId, facts::Facts>& modules, const Job& job)
{
    job.report({"Joining functions"});
    Linker linker(modules);
    joinFunctions(linker);
    addDirectCalls(linker);
    job.report({"Resolving virtual and indirect calls"});
    addDispatchedCalls(linker, job);
    return std::move(linker).finish();
}

} // namespace arcscope
