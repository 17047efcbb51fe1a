#pragma once

#include "core/link/Link.h"

namespace arcscope {

/// Gives the graph its modules and source files. Paths are shown from the deepest folder that holds the project.
FileMap addSourceFiles(Graph& graph, const IdVector<ModuleId, facts::Facts>& modules);

/// Whether a file is a header of the system or of a compiler.
bool isSystemFile(std::string_view location);

} // namespace arcscope
