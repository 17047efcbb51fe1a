#pragma once

#include "core/binary/Decoder.h"

#include <array>

namespace arcscope::nios2 {

/// Where the content of a register came from.
struct Origin {
    enum class Kind : std::uint8_t {
        Unknown,
        Constant, ///< it is `number`
        Argument, ///< argument `number` of the routine, counted from 0
        Merged,   ///< it differs between the paths that lead here
        Field,    ///< loaded from offset `number` of something
        Method,   ///< loaded from offset `number` of a table, to which the object that the call is given points
    };

    Kind kind = Kind::Unknown;
    std::uint32_t number = 0;
};

struct Transfer {
    Branch branch;           ///< a linker's stub is seen through
    std::uint32_t stack = 0; ///< the bytes of the routine's frame that are in use meanwhile
    Origin pointer;          ///< of an indirect branch
    std::array<Origin, 4> arguments;
};

/// A number that the code puts together from two halves, as it does every address.
struct Constant {
    Address value = 0;
    std::optional<std::uint32_t> storedAt; ///< the offset that an instruction stores it at

    auto operator<=>(const Constant&) const = default;
};

struct RoutineFlow {
    std::vector<Transfer> transfers; ///< in order of address; the jumps of `switch` are not among them
    std::vector<Constant> constants;
    std::uint32_t frameSize = 0;
    bool dynamicFrame = false; ///< the stack pointer also moves by amounts that the code does not show
};

/// Follows every path through a routine.
RoutineFlow flowOf(const Executable& executable, const Routine& routine);

} // namespace arcscope::nios2
