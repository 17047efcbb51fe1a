#pragma once

#include <string>
#include <string_view>

namespace arcscope {

/// A nameless file in memory, for data that a child process takes or gives. Unlike a pipe it never fills, so neither
/// side has to wait for the other. Throws Error when memory runs out.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes = {});
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    int descriptor() const { return m_descriptor; }
    void write(std::string_view bytes) const;
    std::string bytes() const;

private:
    int m_descriptor;
};

} // namespace arcscope
