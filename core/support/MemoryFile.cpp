#include "core/support/MemoryFile.h"

#include "core/support/Error.h"

#include <sys/mman.h>
#include <unistd.h>

namespace arcscope {
namespace {

template <class Number> Number checked(Number result, Number least)
{
    if (result < least)
        throw Error(
            fmt::format("Cannot exchange data with a child process: {}.", std::generic_category().message(errno)));
    return result;
}

} // namespace

MemoryFile::MemoryFile() : m_descriptor(checked(memfd_create("arcscope", MFD_CLOEXEC), 0)) {}

MemoryFile::~MemoryFile()
{
    close(m_descriptor);
}

void MemoryFile::append(std::string_view bytes)
{
    while (!bytes.empty()) {
        const auto written = checked<ssize_t>(pwrite(m_descriptor, bytes.data(), bytes.size(), m_appended), 1);
        m_appended += written;
        bytes.remove_prefix(written);
    }
}

std::string MemoryFile::bytes() const
{
    std::string bytes(static_cast<std::size_t>(lseek(m_descriptor, 0, SEEK_END)), '\0');
    for (ssize_t done = 0; done < std::ssize(bytes);)
        done += checked<ssize_t>(pread(m_descriptor, bytes.data() + done, bytes.size() - done, done), 1);
    return bytes;
}

} // namespace arcscope
