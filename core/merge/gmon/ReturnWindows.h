#pragma once

#include "core/merge/gmon/Fit.h"

namespace arcscope {

/// For each address that a profile gives as a caller, the stretch in which the true return address lies.
class ReturnWindows {
public:
    explicit ReturnWindows(const FittedGmon& profile);

    AddressRange around(Address from) const;
    /// The routines that may hold a call which returns into the window.
    std::vector<RoutineId> callersAt(Address from) const;

private:
    const Executable& m_executable;
    bool m_summary;

    Address m_width = 1;
};

} // namespace arcscope
