#include "core/link/Callbacks.h"

#include "core/link/PointerSlots.h"

#include <array>

namespace arcscope {
namespace {

/// Whether an outside function is known to call nothing that it is given.
bool onlyLooks(const Node& function, bool inStruct)
{
    constexpr std::array takingBytes{"free",   "realloc", "memcmp",   "bcmp", "memcpy", "memmove", "memset", "munmap",
                                     "printf", "fprintf", "snprintf", "read", "write",  "fread",   "fwrite"};
    constexpr std::array passingOn{"qsort", "bsearch", "pthread_create", "pthread_setspecific", "__cxa_atexit"};
    const auto isIn = [&](const auto& names) {
        return std::ranges::find(names, function.qualifiedName) != names.end();
    };
    return isIn(takingBytes) || (inStruct && isIn(passingOn)) ||
           (function.library && function.name().ends_with("(void const*)"));
}

bool isInSystemStruct(const Holder& holder)
{
    const auto file = holder.kind == Holder::Kind::Field ? holder.cell.owner->file : std::nullopt;
    return file && isSystemFile(holder.cell.owner.home->files[*file]);
}

bool takesObjectOf(const Node& function, const std::string& className)
{
    const std::string_view name = function.name();
    const std::size_t at = name.find(className, name.find('('));
    return at != std::string_view::npos && std::string_view("(< ").find(name[at - 1]) != std::string_view::npos &&
           std::string_view("*&,> ").find(name.substr(at + className.size(), 1)) != std::string_view::npos;
}

std::vector<NodeId> receiversOf(ScopeId type, const Graph& graph, std::span<const NodeId> natives)
{
    const Scope& scope = graph.scopes[type];
    const std::string constructor = scope.name.substr(0, scope.name.find('<')) + '(';
    std::vector<NodeId> receivers;
    std::ranges::copy_if(natives, std::back_inserter(receivers), [&](NodeId id) {
        return graph.nodes[id].scope == type && graph.nodes[id].name().starts_with(constructor);
    });
    if (receivers.empty()) {
        std::ranges::copy_if(natives, std::back_inserter(receivers),
                             [&](NodeId id) { return takesObjectOf(graph.nodes[id], scope.qualifiedName); });
    }
    return receivers;
}

} // namespace

void addFunctionCallbacks(Linker& linker, const PointerSlots& pointers)
{
    for (const PointerFlow::Handover& handover : pointers.flow().handovers()) {
        const auto add = [&](NodeId function, Resolution resolution) {
            linker.addCall(handover.receiver, function, Dispatch::Callback, {{}, resolution});
        };
        if (onlyLooks(linker.graph.nodes[handover.receiver], handover.inStruct))
            continue;
        if (handover.function)
            add(*handover.function, Resolution::Flow);
        if (!handover.holder)
            continue;
        // A struct of the program's own, whose field the program calls, is only passing through.
        const Holder& holder = pointers.flow().holders()[*handover.holder];
        if (handover.inStruct && holder.read && !isInSystemStruct(holder))
            continue;
        for (const NodeId function : holder.functions)
            add(function, Resolution::Flow);
        if (holder.openness == Openness::Closed || holder.type == facts::TypeKey::None ||
            (handover.inStruct && !holder.written))
            continue;
        for (const NodeId function : pointers.fitting(holder.type, facts::Signature::Unknown, Openness::SameType)) {
            if (!std::ranges::binary_search(holder.functions, function))
                add(function, Resolution::Signature);
        }
    }
}

void addMethodCallbacks(Linker& linker, const Hierarchy& hierarchy)
{
    const Graph& graph = linker.graph;
    std::vector<NodeId> natives;
    std::ranges::copy_if(linker.definitions.ids(), std::back_inserter(natives),
                         [&](NodeId id) { return graph.nodes[id].native; });
    for (const ScopeId base : graph.scopes.ids()) {
        const std::vector<ScopeId> family =
            hierarchy.isDescribed(base) ? std::vector<ScopeId>() : hierarchy.descendantsOf(base);
        for (const NodeId receiver : family.size() > 1 ? receiversOf(base, graph, natives) : std::vector<NodeId>()) {
            for (const ScopeId derived : std::span(family).subspan(1)) {
                for (const NodeId method : hierarchy.methodsOf(derived)) {
                    if (!graph.nodes[method].native && !graph.nodes[method].abstract)
                        linker.addCall(receiver, method, Dispatch::Callback, {{}, Resolution::Signature});
                }
            }
        }
    }
}

} // namespace arcscope
