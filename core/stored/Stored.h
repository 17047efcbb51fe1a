#pragma once

#include "core/graph/Program.h"
#include "core/support/Files.h"
#include "core/support/Job.h"

// The JSON export as an input. docs/exports.md describes the format.

namespace arcscope {

inline constexpr std::string_view storedFormat = "arcscope-graph";
inline constexpr unsigned storedVersion = 1;

/// Whether the bytes start like a JSON object. The field that names the format may stand anywhere in it.
bool mayBeStoredGraph(std::string_view bytes);

/// The program that was exported. Throws Error for a file that is damaged, of another kind, or of a later version.
Program readStoredGraph(const FileContent& file, const Job& job = {});

} // namespace arcscope
