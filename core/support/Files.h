#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace arcscope {

/// A file's bytes, mapped where that pays. Copies share them.
class FileContent {
public:
    /// Throws Error when the file cannot be read.
    explicit FileContent(std::filesystem::path path);

    const std::filesystem::path& path() const { return m_path; }
    std::string_view bytes() const { return m_bytes; }

    /// Holds the bytes as they are now, whatever is done to the file.
    FileContent snapshot() const;

    /// Mapped bytes follow a file that is rewritten in place, and read as zeros where it was cut short. Call this
    /// after using them: it throws Error if that has happened.
    void checkUnchanged() const;

private:
    struct Version {
        std::uint64_t inode = 0;
        std::uint64_t size = 0;
        std::chrono::nanoseconds written{};

        bool operator==(const Version&) const = default;
    };

    static Version versionOf(const std::filesystem::path& path);
    std::filesystem::path m_path;
    std::shared_ptr<const void> m_owner;
    std::string_view m_bytes;
    std::optional<Version> m_mapped;
};

/// Takes output piece by piece. It buffers, so small pieces are cheap.
using Sink = std::function<void(std::string_view)>;

/// Writes what `produce` gives, whole or not at all. The path "-" is standard output. Throws Error.
void writeFile(const std::filesystem::path& path, const std::function<void(const Sink&)>& produce);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace arcscope
