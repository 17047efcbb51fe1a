#pragma once

#include "core/merge/gmon/Callers.h"

namespace arcscope {

/// Marks the calls that the hook cannot have seen, so that no count which they lower passes as exact: those that
/// the optimiser removed, and those that came from a shared library, which glibc drops.
/// `observed` holds the recorded arcs, the self times, and which functions are watched.
void markUnrecordedCalls(Observations& observed, const ProfiledProgram& program, bool severalRuns);

/// Whether code that ran can start a thread. The hook drops every call made while another thread is inside it.
bool startsThreads(const Observations& observed, const ProfiledProgram& program);

} // namespace arcscope
