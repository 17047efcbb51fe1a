#pragma once

#include <string>
#include <string_view>

namespace arcscope {

/// A nameless file in memory, for data that a child process takes or gives. Unlike a pipe it never fills, so neither
/// side has to wait for the other. Throws Error when memory runs out.
class MemoryFile {
public:
    MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    int descriptor() const { return m_descriptor; }
    /// Reading through the descriptor still starts at the first byte.
    void append(std::string_view bytes);
    std::string bytes() const;

private:
    int m_descriptor;
    std::ptrdiff_t m_appended = 0;
};

} // namespace arcscope
