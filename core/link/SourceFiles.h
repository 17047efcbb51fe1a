#pragma once

#include "core/facts/Facts.h"
#include "core/graph/Graph.h"

namespace arcscope {

/// The graph's id for each file of each module.
using FileMap = IdVector<ModuleId, IdVector<facts::PathId, FileId>>;

/// Gives the graph its modules and source files. Paths are shown from the deepest folder that holds the project.
FileMap addSourceFiles(Graph& graph, const IdVector<ModuleId, facts::Facts>& modules);

/// Whether a file is a header of the system or of a compiler.
bool isSystemFile(std::string_view location);

} // namespace arcscope
