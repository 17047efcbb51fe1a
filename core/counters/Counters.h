#pragma once

#include "core/cache/Cache.h"
#include "core/facts/Counters.h"
#include "core/facts/Facts.h"
#include "core/support/Files.h"

#include <stop_token>

// What only LLVM's libraries can tell about its profiles. They run in a helper process.

namespace arcscope {

/// An indexed or a text profile. Throws Error.
facts::CounterProfile readWithLlvm(const FileContent& profile, const std::stop_token& stop);

/// Where the counters and calls of a module lie. For an IR-level profile, plain bitcode is first given the counters
/// that LLVM's pass would give it. Empty when LLVM fails on the module.
std::optional<facts::CounterMap> mapCounters(std::string_view bitcode, std::uint32_t index, const facts::Facts& facts,
                                             const facts::CounterProfile& profile, Cache& cache,
                                             const std::stop_token& stop);

} // namespace arcscope
