#pragma once

#include "core/compile/Database.h"
#include "core/graph/Program.h"
#include "core/read/Containers.h"

namespace arcscope {

/// What the user's files and folders hold, by kind. Each file is here once.
struct Gathered {
    std::vector<Piece> pieces;
    std::vector<Compilation> compilations;
    std::vector<FileContent> profiles;
    std::vector<FileContent> executables;
    std::vector<FileContent> graphs;   ///< exported as JSON; those in folders are passed over
    std::vector<FileContent> firmware; ///< executables whose graph can be read from their machine code
    std::vector<MissingInput> missing;
    std::vector<std::filesystem::path> named; ///< the files that were named, or lie in a folder that was
    std::vector<std::filesystem::path> files; ///< those, and the files that they lead to
};

/// Throws Error for an input that does not exist or is of no known kind, and when nothing is of use.
Gathered gather(std::vector<std::filesystem::path> inputs, const std::optional<std::filesystem::path>& baseline,
                const Job& job);

} // namespace arcscope
