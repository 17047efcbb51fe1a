#include "core/support/Files.h"

#include "core/support/Error.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <random>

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

} // namespace

FileContent::FileContent(fs::path path) : m_path(std::move(path))
{
    auto buffer = llvm::MemoryBuffer::getFile(m_path.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!buffer)
        throw Error(m_path, "cannot be read (" + buffer.getError().message() + ")",
                    "Check the path and its permissions");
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
