#pragma once

#include "core/binary/Decoder.h"

#include <span>

namespace arcscope {

/// The machine code of a program built with -pg, decoded as far as it is asked. The hook is the call of `mcount`
/// near the start of each routine that is watched.
class ProfiledCode {
public:
    explicit ProfiledCode(const Executable& executable);

    const Executable& executable() const { return m_executable; }
    const Routine& operator[](RoutineId routine) const { return m_executable.routines()[routine]; }

    /// When false, no routine has any branch or hook that we know of.
    bool decodable() const { return m_decoder != nullptr; }

    /// The address to which the routine's hook returns.
    std::optional<Address> hookOf(RoutineId routine);

    /// All but the hook. The span lasts as long as this object.
    std::span<const Branch> branchesOf(RoutineId routine);

    /// The routine whose first instruction a branch goes to.
    std::optional<RoutineId> destinationOf(const Branch& branch) const;

    /// Whether the branch goes to a function with one of these symbols, here or in a shared library.
    bool goesTo(const Branch& branch, std::span<const std::string_view> symbols) const;

private:
    struct Decoded {
        bool hookSought = false;
        std::optional<Address> hook;
        std::optional<std::vector<Branch>> branches;
    };

    const Executable& m_executable;
    std::unique_ptr<Decoder> m_decoder;
    IdVector<RoutineId, Decoded> m_decoded;
};

} // namespace arcscope
