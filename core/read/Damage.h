#pragma once

#include "core/support/Error.h"
#include "core/support/Text.h"

#include <llvm/Support/Error.h>

// LLVM's complaints about a container, as our errors.

namespace arcscope {

[[noreturn]] inline void throwDamaged(const std::filesystem::path& file, llvm::Error error)
{
    throw Error(file, fmt::format("it is damaged or cut short ({})", printable(llvm::toString(std::move(error)))),
                "Build it again");
}

template <class T> T undamaged(const std::filesystem::path& file, llvm::Expected<T> result)
{
    if (!result)
        throwDamaged(file, result.takeError());
    return std::move(*result);
}

} // namespace arcscope
