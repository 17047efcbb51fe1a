#pragma once

#include "core/binary/DebugInfo.h"
#include "core/merge/Context.h"

namespace arcscope {

/// Which node each routine of an executable belongs to. The executable and the bitcode may come from different
/// compilers.
class RoutineNodes {
public:
    /// Matches by symbol. Static functions of one name are told apart by their files.
    RoutineNodes(const Executable& executable, DebugInfo& debugInfo, MergeContext& context);

    /// Matches those of the routines whose symbol GCC and clang spell differently, such as lambdas.
    void matchByName(std::span<const RoutineId> routines);
    /// Adds nodes to the graph for those of the routines that still have none.
    void addMissing(std::span<const RoutineId> routines, bool native);

    /// There are several where the compiler or linker gave identical functions one body.
    std::span<const NodeId> nodesOf(RoutineId routine) const { return m_nodes[routine]; }
    std::optional<NodeId> nodeOf(RoutineId routine) const;
    std::span<const RoutineId> routinesOf(NodeId node) const;

    /// Whether going from one routine to the other continues a call of their function, and is not a new call:
    /// thunk to method, deleting to complete to base destructor, function to its own `.part` or `.cold`.
    bool continues(RoutineId from, RoutineId to) const;

private:
    std::optional<NodeId> choose(std::span<const NodeId> candidates, const Routine& routine);
    void assign(RoutineId routine, NodeId node);

    const Executable& m_executable;
    DebugInfo& m_debugInfo;
    MergeContext& m_context;
    HashSet<std::string_view> m_units;
    IdVector<RoutineId, std::vector<NodeId>> m_nodes;
    IdVector<NodeId, std::vector<RoutineId>> m_routines;
};

/// Whether the compiler made the routine from a function, as `f.constprop.0` or `f.cold`.
bool isClone(const Routine& routine);
/// Whether it is a clone that holds only the rest of a function, and so is entered in the middle of a call.
bool isFragment(const Routine& routine);
bool isThunk(const Routine& routine);

/// Whether the node is defined on that line, in a file of that name.
bool isDefinedAt(const Graph& graph, NodeId node, const SourcePlace& place);

} // namespace arcscope
