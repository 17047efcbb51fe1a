#include "core/merge/gmon/ProfiledCode.h"

#include <algorithm>
#include <array>
#include <utility>

namespace arcscope {
namespace {

constexpr std::array<std::string_view, 5> hooks{"mcount", "_mcount", "__mcount", "__fentry__", "__gnu_mcount_nc"};

/// The hook follows the prologue. Nearly every prologue is within the first length, which saves most of the decoding.
constexpr std::array<std::uint64_t, 3> prologueLengths{12, 32, 256};

} // namespace

ProfiledCode::ProfiledCode(const Executable& executable)
    : m_executable(executable), m_decoder(decoderFor(executable)), m_decoded(executable.routines().size())
{
}

std::optional<Address> ProfiledCode::hookOf(RoutineId routine)
{
    Decoded& decoded = m_decoded[routine];
    if (std::exchange(decoded.hookSought, true) || !decodable())
        return decoded.hook;
    for (const std::uint64_t length : prologueLengths) {
        for (const Branch& branch : m_decoder->branchesOf((*this)[routine], length)) {
            if (branch.call && goesTo(branch, hooks))
                return decoded.hook = branch.instruction.end;
        }
    }
    return std::nullopt;
}

std::span<const Branch> ProfiledCode::branchesOf(RoutineId routine)
{
    std::optional<std::vector<Branch>>& branches = m_decoded[routine].branches;
    if (!branches) {
        branches = decodable() ? m_decoder->branchesOf((*this)[routine]) : std::vector<Branch>();
        std::erase_if(*branches,
                      [hook = hookOf(routine)](const Branch& branch) { return branch.instruction.end == hook; });
    }
    return *branches;
}

std::optional<RoutineId> ProfiledCode::destinationOf(const Branch& branch) const
{
    return branch.target ? m_executable.routineStartingAt(*branch.target) : std::nullopt;
}

bool ProfiledCode::goesTo(const Branch& branch, std::span<const std::string_view> symbols) const
{
    if (const std::optional<RoutineId> routine = destinationOf(branch))
        return std::ranges::find_first_of(symbols, (*this)[*routine].symbols) != symbols.end();
    return std::ranges::find(symbols, branch.import) != symbols.end();
}

} // namespace arcscope
