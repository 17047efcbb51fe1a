#pragma once

#include "core/merge/Observations.h"

#include <array>

namespace arcscope {

/// For a profile that counts entries itself: gives an arc to the entries that no arc accounts for. Where one caller's
/// unrecorded dispatch can have made them, they are its, as an estimate. Where nothing in the graph can, they have no
/// caller.
void explainRemainders(Observations& seen, const Graph& graph);

/// Makes an estimate of every count.
void doubtEveryCount(Observations& seen);

inline constexpr std::array<std::string_view, 5> threadStarters{
    "pthread_create", "thrd_create", "GOMP_parallel", "__kmpc_fork_call",
    "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE"};

/// Whether the run may have started a thread, under which counters without atomics lose counts.
bool startedThreads(const Observations& seen, const Graph& graph);

} // namespace arcscope
