#pragma once

#include "core/support/Error.h"
#include "core/support/Text.h"

#include <llvm/Support/Error.h>

// LLVM's failures as our errors, for the folders that adapt LLVM.

namespace arcscope {

/// Throws Error, with the cause alone.
inline void check(llvm::Error error)
{
    if (error)
        throw Error(llvm::toString(std::move(error)));
}

template <class T> T take(llvm::Expected<T> result)
{
    check(result.takeError());
    return std::move(*result);
}

/// Throws Error, which says that the file is damaged.
inline void checkUndamaged(const std::filesystem::path& file, llvm::Error error)
{
    if (error)
        throw Error(file, fmt::format("it is damaged or cut short ({})", printable(llvm::toString(std::move(error)))),
                    "Build or copy it again");
}

template <class T> T undamaged(const std::filesystem::path& file, llvm::Expected<T> result)
{
    checkUndamaged(file, result.takeError());
    return std::move(*result);
}

} // namespace arcscope
