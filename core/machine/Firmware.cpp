#include "core/machine/Firmware.h"

#include "core/binary/Nios2Decoder.h"
#include "core/support/Error.h"

#include <algorithm>

namespace arcscope::machine {

Firmware::Firmware(const FileContent& file, const Job& job) : executable(file), debugInfo(executable, job)
{
    nios2::requireR1(executable);
    if (executable.routines().empty())
        throw Error(file.path(), "it has no symbols", "Give the ELF file as it was before it was stripped");
    job.report({"Decoding machine code"});
    for (const Routine& routine : executable.routines()) {
        job.throwIfStopped();
        flows.add(nios2::flowOf(executable, routine));
    }
}

std::optional<RoutineId> Firmware::destinationOf(const nios2::Transfer& transfer) const
{
    return transfer.branch.target ? executable.routineAt(*transfer.branch.target) : std::nullopt;
}

bool Firmware::isProfilingHook(RoutineId routine) const
{
    return std::ranges::count(executable.routines()[routine].symbols, "_mcount") > 0;
}

} // namespace arcscope::machine
