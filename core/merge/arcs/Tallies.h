#pragma once

#include "core/facts/Probes.h"
#include "core/graph/Counts.h"
#include "core/profile/Arcs.h"

namespace arcscope {

/// How often each event of a module happened.
using Tallies = IdVector<facts::TallyId, Count>;

/// Empty when the record names a counter that the module lacks.
std::optional<Tallies> talliesOf(const facts::Probes& probes, const arcs::Module& record, Basis basis);

} // namespace arcscope
