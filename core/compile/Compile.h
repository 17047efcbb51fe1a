#pragma once

#include "core/compile/Database.h"

namespace arcscope {

struct Compiled {
    std::string bitcode;
    std::vector<std::filesystem::path> files; ///< every file that the compiler read
};

/// Any thread may call this. It writes nothing in the user's tree. Throws Error with the compiler's message.
Compiled compile(const Compilation& compilation, const std::stop_token& stop);

} // namespace arcscope
