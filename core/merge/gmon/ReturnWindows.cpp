#include "core/merge/gmon/ReturnWindows.h"

#include "core/binary/Nios2Instruction.h"

#include <algorithm>

namespace arcscope {

ReturnWindows::ReturnWindows(const FittedGmon& profile)
    : m_executable(profile.code->executable()), m_summary(profile.summary)
{
    // glibc rounds down to a grid of two pointers.
    const Address grid = 2 * m_executable.pointerSize();
    const auto phase = [grid](const Gmon::Arc& arc) { return arc.from % grid; };
    if (m_executable.machine() != nios2::elfMachine &&
        std::ranges::adjacent_find(profile.gmon.arcs, std::not_equal_to(), phase) == profile.gmon.arcs.end())
        m_width = grid;
}

AddressRange ReturnWindows::around(Address from) const
{
    if (const auto routine = m_summary ? m_executable.routineAt(from) : std::nullopt) {
        const AddressRange code = m_executable.routines()[*routine].code;
        return {code.start + 1, code.end + 1};
    }
    return {from, from + m_width};
}

std::vector<RoutineId> ReturnWindows::callersAt(Address from) const
{
    // A routine that ends in a call returns to just past its end.
    const AddressRange window = around(from);
    return m_executable.routinesIn({window.start - 1, window.end - 1});
}

} // namespace arcscope
