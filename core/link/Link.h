#pragma once

#include "core/facts/Facts.h"
#include "core/graph/Graph.h"
#include "core/support/Job.h"

namespace arcscope {

/// The node that each function of each module became.
using NodeMap = IdVector<ModuleId, IdVector<facts::FunctionId, NodeId>>;

/// The graph's id for each file of each module.
using FileMap = IdVector<ModuleId, IdVector<facts::PathId, FileId>>;

struct Linked {
    Graph graph;
    NodeMap nodes;
    FileMap files;
};

/// Joins the facts of modules into one graph. Ids follow the order of the modules.
Linked link(const IdVector<ModuleId, facts::Facts>& modules, const Job& job = {});

} // namespace arcscope
