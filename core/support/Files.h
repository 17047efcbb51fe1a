#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace arcscope {

/// A file's bytes, mapped where that pays. Copies share them.
class FileContent {
public:
    /// Throws Error when the file cannot be read.
    explicit FileContent(std::filesystem::path path);

    const std::filesystem::path& path() const { return m_path; }
    std::string_view bytes() const { return m_bytes; }

private:
    std::filesystem::path m_path;
    std::shared_ptr<const void> m_owner;
    std::string_view m_bytes;
};

/// Takes output piece by piece. It buffers, so small pieces are cheap.
using Sink = std::function<void(std::string_view)>;

/// Writes what `produce` gives, whole or not at all. The path "-" is standard output. Throws Error.
void writeFile(const std::filesystem::path& path, const std::function<void(const Sink&)>& produce);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace arcscope
