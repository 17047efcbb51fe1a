#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>
#include <string_view>

namespace arcscope {

/// Bad input, or a failure of the system. The message is shown to the user as it stands.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// Reads "FILE: CAUSE. REMEDY." Give both without a full stop.
    Error(const std::filesystem::path& file, std::string_view cause, std::string_view remedy)
        : std::runtime_error(fmt::format("{}: {}. {}.", file.string(), cause, remedy))
    {
    }
};

} // namespace arcscope
