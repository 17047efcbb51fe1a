#pragma once

#include <cstdint>

// The R1 instruction set of Nios II, as far as calls and the stack are concerned.

namespace arcscope::nios2 {

inline constexpr std::uint16_t elfMachine = 113;
inline constexpr std::uint32_t wordSize = 4;

namespace reg {
inline constexpr unsigned zero = 0;
inline constexpr unsigned firstArgument = 4;
inline constexpr unsigned firstSaved = 16; ///< a call keeps this one and those above, but for `ra`
inline constexpr unsigned sp = 27;
inline constexpr unsigned fp = 28;
inline constexpr unsigned ra = 31;
inline constexpr unsigned count = 32;
} // namespace reg

/// An R-type instruction is 0x40 plus its extended opcode.
enum class Op : std::uint8_t {
    Call = 0x00,
    Jmpi = 0x01,
    Addi = 0x04,
    Br = 0x06,
    Ori = 0x14,
    Stw = 0x15,
    Ldw = 0x17,
    Custom = 0x32,
    Orhi = 0x34,
    Eret = 0x41,
    Ret = 0x45,
    Bret = 0x49,
    Jmp = 0x4D,
    Wrprs = 0x54,
    Callr = 0x5D,
    Add = 0x71,
    Sub = 0x79,
};

struct Instruction {
    std::uint32_t word = 0;

    bool isRType() const { return (word & 0x3F) == 0x3A; }
    Op op() const { return static_cast<Op>(isRType() ? 0x40 | (word >> 11 & 0x3F) : word & 0x3F); }
    unsigned a() const { return word >> 27; }
    unsigned b() const { return word >> 22 & 31; }
    unsigned c() const { return word >> 17 & 31; }
    std::uint32_t immediate() const { return word >> 6 & 0xFFFF; }
    /// The immediate with its sign extended, for arithmetic that wraps.
    std::uint32_t displacement() const { return static_cast<std::int16_t>(immediate()); }

    bool isStore() const { return (word & 7) == 5; }
    bool isRelativeBranch() const { return (word & 7) == 6; }
    bool isNop() const { return word == 0x0001883A; }

    /// For `call`, `jmpi` and relative branches.
    std::uint32_t target(std::uint32_t address) const
    {
        return isRelativeBranch() ? address + wordSize + displacement() : (address & 0xF0000000) | (word >> 6) << 2;
    }

    /// The register that it writes; `zero` when there is none.
    unsigned destination() const
    {
        if (op() == Op::Custom)
            return (word >> 14 & 1) != 0 ? c() : reg::zero;
        if (isRType())
            return op() == Op::Wrprs ? reg::zero : c();
        return op() == Op::Call || op() == Op::Jmpi || isStore() || isRelativeBranch() ? reg::zero : b();
    }
};

} // namespace arcscope::nios2
