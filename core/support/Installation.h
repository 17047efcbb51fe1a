#pragma once

#include <filesystem>
#include <string_view>

namespace arcscope {

// The running program lies in lib/arcscope or one folder below the root of its tree, wherever that has been moved.

/// A program that users call: bin/NAME.
std::filesystem::path installedProgram(std::string_view name);

/// A helper program, plugin or runtime library: lib/arcscope/NAME.
std::filesystem::path installedPart(std::string_view name);

/// Data, such as the example: share/arcscope/NAME.
std::filesystem::path installedData(std::string_view name);

/// A program of the LLVM release that Arcscope was built with, such as "clang".
std::filesystem::path llvmTool(std::string_view name);

/// Changes when a program is built or installed anew.
std::string stampOf(const std::filesystem::path& program);

} // namespace arcscope
