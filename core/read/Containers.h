#pragma once

#include "core/support/Files.h"

#include <vector>

namespace arcscope {

/// A stretch of a file that describes one module, or a few.
struct Piece {
    enum class Kind : std::uint8_t {
        Facts,   ///< as `arcscope-cc` embeds them
        Bitcode, ///< or textual IR
    };

    Kind kind = Kind::Bitcode;
    std::filesystem::path name; ///< "libz.a(adler32.o)" for a member of an archive
    std::string_view bytes;
    FileContent file; ///< holds the bytes
};

/// Machine code that comes with neither bitcode nor facts.
struct NativeCode {
    enum class Kind : std::uint8_t {
        Plain,
        GccLto, ///< it holds GCC's own intermediate code
        Rust,
    };

    std::filesystem::path name;
    Kind kind = Kind::Plain;
};

struct Contents {
    std::vector<Piece> pieces;
    std::vector<NativeCode> native;
};

/// Looks into bitcode, an object, an archive or an executable. Throws Error when it is damaged.
Contents unpack(const FileContent& file);

} // namespace arcscope
