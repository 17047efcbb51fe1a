#pragma once

#include <filesystem>
#include <stop_token>

namespace arcscope {

/// The encoded facts of each module in bitcode or textual IR, read by a process of its own.
/// Throws Error, naming `name`.
std::string readBitcode(std::string_view bytes, const std::filesystem::path& name, const std::stop_token& stop);

/// Differs between builds of the reader, whose results may differ.
std::string readerIdentity();

} // namespace arcscope
