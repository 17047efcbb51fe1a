#pragma once

#include "core/support/Files.h"
#include "core/support/Id.h"

#include <cstdint>

namespace arcscope::callgrind {

enum class ContextId : std::uint32_t {};

/// A function, at one depth of recursion or under certain callers. Its texts lie in the file.
struct Context {
    std::string_view object;
    std::string_view file; ///< empty when unknown, as the object is
    std::string_view name;
    bool nested = false;    ///< below another activation of the same function
    std::uint32_t line = 0; ///< the first with a cost
    std::uint64_t cost = 0; ///< its own

    bool isInSystemLibrary() const { return object.starts_with("/usr/lib") || object.starts_with("/lib"); }
};

struct Call {
    ContextId from{};
    ContextId to{};
    std::uint64_t count = 0;
    std::uint64_t cost = 0; ///< with all below it
    std::uint32_t line = 0; ///< 0 when it is unknown, or lies in another file than the caller
};

/// All parts of a file, added up. Costs are those of the first event.
struct Profile {
    std::string_view event;
    IdVector<ContextId, Context> contexts;
    std::vector<Call> calls;
};

bool recognise(std::string_view bytes);

/// Throws Error. The file must outlive the result.
Profile parse(const FileContent& file);

} // namespace arcscope::callgrind
