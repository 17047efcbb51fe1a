#pragma once

#include "core/binary/Executable.h"

namespace arcscope {

/// An instruction that calls, or that jumps out of its routine or to a computed address.
struct Branch {
    AddressRange instruction; ///< a call returns to its end
    bool call = false;
    std::optional<Address> target; ///< empty when it is computed, or lies in a shared library
    std::string_view import;       ///< the function of a shared library that it goes to

    bool indirect() const { return !target && import.empty(); }
};

/// Finds the branches in the machine code of one executable.
class Decoder {
public:
    virtual ~Decoder() = default;

    /// In order of address. It reads no further than `length` bytes into the routine.
    virtual std::vector<Branch> branchesOf(const Routine& routine, std::uint64_t length = UINT64_MAX) const = 0;
};

/// Null when we cannot read the executable's instruction set. The executable must outlive the decoder.
std::unique_ptr<Decoder> decoderFor(const Executable& executable);

} // namespace arcscope
