#pragma once

#include "core/compile/Flags.h"

namespace arcscope {

/// A build's compiler, known from its name and from the folders around it. It is never run.
class Toolchain {
public:
    Toolchain(const std::string& compiler, const Origin& origin);

    /// The options that give clang this compiler's target, defaults and defines. The build's own go after them.
    Words defaults(const Flags& flags) const;

    /// The options that find this compiler's system headers. The build's own go before them.
    Words systemHeaders(const Flags& flags) const;

    /// The headers that GCC itself ships, or an empty path.
    std::filesystem::path gccHeaders() const;

private:
    void findGccFolder();
    std::string defaultStandard(Language language) const;
    Words target(const Flags& flags) const;
    Words bareMetalHeaders(const Flags& flags) const;
    bool isBareMetal() const;

    bool m_isGcc = false;
    std::string m_triple;  ///< the prefix of a cross compiler's name
    std::string m_version; ///< empty if unknown
    std::filesystem::path m_prefix;
    std::filesystem::path m_gccFolder; ///< such as lib/gcc/nios2-elf/12.2.0
};

} // namespace arcscope
