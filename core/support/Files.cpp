#include "core/support/Files.h"

#include "core/support/Error.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <random>

#include <sys/mman.h>
#include <unistd.h>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t writeBufferSize = 1 << 18;

void check(const fs::path& path, std::error_code error)
{
    if (error)
        throw Error(path == "-" ? "standard output" : path, "cannot be written (" + error.message() + ")",
                    "Choose a place that exists, is writable and has room");
}

void drain(const fs::path& path, llvm::raw_fd_ostream& stream, const std::function<void(const Sink&)>& produce)
{
    // A stream that is destroyed with an error pending aborts the program.
    const llvm::scope_exit forgetError([&] {
        stream.flush();
        stream.clear_error();
    });
    stream.SetBufferSize(writeBufferSize);
    produce([&](std::string_view bytes) {
        stream << bytes;
        check(path, stream.error());
    });
    stream.flush();
    check(path, stream.error());
}

/// To touch a mapped page that its file no longer has raises SIGBUS. Zeros then take the page's place.
void replaceLostPage(int number, siginfo_t* fault, void* /*context*/)
{
    const auto size = static_cast<std::uintptr_t>(getpagesize());
    char* page = static_cast<char*>(fault->si_addr) - reinterpret_cast<std::uintptr_t>(fault->si_addr) % size;
    if (fault->si_code != BUS_ADRERR ||
        mmap(page, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

void surviveLostPages()
{
    struct sigaction action{};
    action.sa_sigaction = replaceLostPage;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, nullptr);
}

} // namespace

FileContent::Version FileContent::versionOf(const fs::path& path)
{
    llvm::sys::fs::file_status status;
    std::ignore = llvm::sys::fs::status(path.native(), status);
    return {status.getUniqueID().getFile(), status.getSize(), status.getLastModificationTime().time_since_epoch()};
}

FileContent FileContent::snapshot() const
{
    FileContent copy = *this;
    const auto bytes = std::make_shared<const std::string>(m_bytes);
    checkUnchanged();
    copy.m_bytes = *bytes;
    copy.m_owner = bytes;
    copy.m_mapped.reset();
    return copy;
}

void FileContent::checkUnchanged() const
{
    if (const Version now = m_mapped ? versionOf(m_path) : Version{};
        m_mapped && now.inode == m_mapped->inode && now != m_mapped)
        throw Error(m_path, "it was rewritten while it was being read", "Open it again once it is finished");
}

FileContent::FileContent(fs::path path) : m_path(std::move(path))
{
    const Version version = versionOf(m_path);
    auto buffer = llvm::MemoryBuffer::getFile(m_path.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!buffer)
        throw Error(m_path, "cannot be read (" + buffer.getError().message() + ")",
                    "Check the path and its permissions");
    if ((*buffer)->getBufferKind() == llvm::MemoryBuffer::MemoryBuffer_MMap) {
        surviveLostPages();
        m_mapped = version;
    }
    m_bytes = (*buffer)->getBuffer();
    m_owner = std::move(*buffer);
}

void writeFile(const fs::path& path, const std::function<void(const Sink&)>& produce)
{
    std::error_code error;
    if (path == "-" || fs::is_other(path, error)) { // a pipe or a device cannot be replaced
        llvm::raw_fd_ostream stream(path.string(), error);
        check(path, error);
        drain(path, stream, produce);
        return;
    }

    const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : path;
    // Not llvm::sys::fs::TempFile, which would turn each '%' of the user's folder into a random digit.
    const std::string scratchName =
        (target.parent_path() / fmt::format(".arcscope-{:x}", std::random_device()())).string();
    llvm::sys::RemoveFileOnSignal(scratchName);
    surviveLostPages(); // LLVM has just taken that signal too
    const llvm::scope_exit removeScratch([&] {
        std::ignore = llvm::sys::fs::remove(scratchName);
        llvm::sys::DontRemoveFileOnSignal(scratchName);
    });
    {
        llvm::raw_fd_ostream stream(scratchName, error, llvm::sys::fs::CD_CreateNew);
        check(path, error);
        drain(path, stream, produce);
    }
    check(path, llvm::sys::fs::rename(scratchName, target.string()));
}

void writeFile(const fs::path& path, std::string_view bytes)
{
    writeFile(path, [&](const Sink& sink) { sink(bytes); });
}

} // namespace arcscope
