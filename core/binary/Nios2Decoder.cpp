#include "core/binary/Nios2Decoder.h"

#include "core/binary/Nios2Flow.h"
#include "core/binary/Nios2Instruction.h"
#include "core/support/Error.h"

namespace arcscope::nios2 {
namespace {

class FlowDecoder final : public Decoder {
public:
    explicit FlowDecoder(const Executable& executable) : m_executable(executable) {}

    std::vector<Branch> branchesOf(const Routine& routine, std::uint64_t length) const override
    {
        Routine part{routine.code, {}, {}, routine.label};
        part.code.end = part.code.start + std::min(length, part.code.end - part.code.start);
        std::vector<Branch> branches;
        for (const Transfer& transfer : flowOf(m_executable, part).transfers) {
            const std::optional<Address> target = transfer.branch.target;
            if (transfer.branch.call || !target || *target < part.code.end || *target >= routine.code.end)
                branches.push_back(transfer.branch);
        }
        return branches;
    }

private:
    const Executable& m_executable;
};

} // namespace

void requireR1(const Executable& executable)
{
    if (executable.flags() != 0 || executable.pointerSize() != wordSize ||
        executable.byteOrder() != std::endian::little)
        throw Error(executable.path(),
                    executable.flags() == 1
                        ? "it holds Nios II R2 code, and Arcscope reads only the R1 instruction set"
                        : "it is not little-endian Nios II R1 code, the only kind that Arcscope reads",
                    "Build it with -march=r1, or open its bitcode alone");
}

std::unique_ptr<Decoder> makeDecoder(const Executable& executable)
{
    requireR1(executable);
    return std::make_unique<FlowDecoder>(executable);
}

} // namespace arcscope::nios2
