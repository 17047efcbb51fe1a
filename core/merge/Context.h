#pragma once

#include "core/binary/Executable.h"
#include "core/link/Extend.h"
#include "core/merge/Merge.h"

#include <deque>

namespace arcscope {

/// How many of their last components two paths share.
std::size_t sharedTail(const std::filesystem::path& left, const std::filesystem::path& right);

/// What the readers of all profile formats share during one merge.
class MergeContext {
public:
    MergeContext(Program& program, const MergeInputs& inputs, const Job& job);

    const Graph& graph() const { return m_program.graph; }
    const MergeInputs& inputs() const { return m_inputs; }
    const Job& job() const { return m_job; }

    NodeId nodeOf(ModuleId module, facts::FunctionId function) const { return m_inputs.nodes[module][function]; }

    std::optional<Position> positionOf(ModuleId module, const facts::Location& location) const
    {
        return location.file && m_inputs.files[module].has(*location.file)
                   ? std::optional(Position{m_inputs.files[module][*location.file], location.line})
                   : std::nullopt;
    }

    /// The nodes that a symbol, or any clone, thunk or variant of it, may stand for. There are several where files
    /// have static functions of one name. The span lasts until functions are added.
    std::span<const NodeId> nodesNamed(std::string_view symbol) const;

    /// Adds functions that the bitcode lacks. Their arcs become edges once all profiles are read.
    std::vector<NodeId> addFunctions(std::span<const OutsideFunction> functions);
    bool wasAdded(NodeId node) const { return indexOf(node) >= m_firstAdded; }

    /// The executables among the inputs, in order of path. When there are none, those in the profile's folder.
    std::vector<const Executable*> executablesFor(const FileContent& profile);
    bool executablesWereGiven() const { return !m_inputs.executables.empty(); }
    /// The input of that file's name, or else the file itself. Null when neither is a program that can be read.
    const Executable* executableAt(const std::filesystem::path& path);

    bool hasModules() const { return !m_inputs.modules.empty(); }

    /// Throws Error when the profile shares too few functions with the bitcode. It names so many `strangers` besides.
    void requireKinship(const FileContent& profile, std::span<const std::optional<NodeId>> matched,
                        std::size_t strangers) const;

    /// Lists the executable among the program's inputs.
    void noteUseOf(const Executable& executable);

    void warn(const FileContent& profile, std::string_view sentence);

private:
    void indexSymbols() const;
    const Executable& open(const FileContent& file);

    Program& m_program;
    const MergeInputs& m_inputs;
    const Job& m_job;
    std::size_t m_firstAdded;
    mutable HashMap<std::string, std::vector<NodeId>> m_bySymbol; ///< filled on demand, so one thread asks
    mutable std::size_t m_indexed = 0;
    std::deque<Executable> m_executables;
};

} // namespace arcscope
