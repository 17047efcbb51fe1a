#pragma once

#include "core/load/Gather.h"
#include "core/merge/Merge.h"

namespace arcscope {

/// In an order that depends on their content alone.
struct Modules {
    IdVector<ModuleId, facts::Facts> facts;
    IdVector<ModuleId, ModuleSource> sources;
    std::vector<std::shared_ptr<const void>> owners; ///< of the bitcode that was compiled on the way
    std::vector<MissingInput> missing;
    std::string digests; ///< of all the facts, one after another
};

/// Gets the facts of every piece and compilation, on all cores. One that fails is missing, and ends nothing else.
Modules readModules(const Gathered& inputs, const Job& job);

} // namespace arcscope
