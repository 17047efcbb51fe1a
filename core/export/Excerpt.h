#pragma once

#include "core/graph/Program.h"
#include "core/select/View.h"

namespace arcscope {

/// The part of a program that a data format holds.
struct Excerpt {
    const Program& program;
    const Counts& counts; ///< the program's, or those of one of its runs
    const Blocks& blocks;
    View view;
    std::vector<NodeId> nodes; ///< every row of the view, sorted
    bool whole = false;

    bool holds(NodeId node) const;
};

/// `blocks` are the graph's under `options.grouping`.
Excerpt excerptOf(const Program& program, const Blocks& blocks, const ViewOptions& options);
Excerpt excerptOf(const Program& program, const Counts& counts, const Blocks& blocks, View view);

struct TablesInUse {
    IdVector<ScopeId, bool> scopes;
    IdVector<FileId, bool> files;
    IdVector<ModuleId, bool> modules;
};

/// What the excerpt's nodes and call sites refer to, with the parents and bases of those scopes.
TablesInUse tablesInUse(const Excerpt& excerpt);

/// "Incomplete: 2 inputs could not be used: a.bc, b.bc", or nothing.
std::string incompleteNotice(const Program& program);

} // namespace arcscope
