#pragma once

#include "core/compile/Origin.h"

#include <cstdint>
#include <string>

namespace arcscope {

using Words = std::vector<std::string>;

enum class Language : std::uint8_t { C, Cxx, Header, Other };
enum class Optimisation : std::uint8_t { None, Speed, Size };

/// What a compiler's command says about the meaning of its source. The rest of the command is forgotten, so nothing
/// here loads a plugin, runs a program or writes a file.
struct Flags {
    std::string compiler;
    Language language = Language::Other;
    Optimisation optimisation = Optimisation::None;
    Words meaning; ///< defines, search paths and dialect, as clang takes them
    Words machine; ///< the processor and its features
    std::string standard;
    std::string target;
    std::string specs; ///< the names of GCC's spec files, which choose a C library
    bool hasSysroot = false;
    bool searchesSystem = true;

    Words forcedIncludes; ///< as written, less the suffix of a precompiled header
    std::vector<std::filesystem::path> includeFolders;
    std::filesystem::path output;
};

/// Splits a command as a shell would, but expands nothing.
Words splitCommand(std::string_view command);

/// Reads a command, with its launchers, response files and configuration files. Throws Error.
Flags readFlags(const Words& command, const std::filesystem::path& source, const Origin& origin);

} // namespace arcscope
