#include "core/cache/Cache.h"

#include "core/support/Error.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <cstdlib>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t digestLength = 32;
constexpr std::uint64_t defaultMegabytes = 2048;

} // namespace

std::string digestOf(std::string_view bytes)
{
    const llvm::XXH128_hash_t hash =
        llvm::xxh3_128bits({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Cache::Cache()
{
    if (const llvm::StringRef chosen = std::getenv("ARCSCOPE_CACHE"); !chosen.empty())
        m_folder = chosen == "off" ? "" : chosen.str();
    else if (llvm::SmallString<128> caches; llvm::sys::path::cache_directory(caches))
        m_folder = fs::path(caches.c_str()) / "arcscope" / "modules";
}

Cache::~Cache()
{
    if (!m_grew)
        return;
    std::uint64_t megabytes = defaultMegabytes;
    std::ignore = llvm::StringRef(std::getenv("ARCSCOPE_CACHE_MB")).getAsInteger(10, megabytes);
    llvm::CachePruningPolicy policy;
    policy.Interval = std::chrono::seconds(0);
    policy.Expiration = std::chrono::days(30);
    policy.MaxSizeBytes = std::max<std::uint64_t>(megabytes << 20, 1);
    llvm::pruneCache(m_folder.string(), policy);
}

/// LLVM prunes only files with this prefix.
fs::path Cache::pathOf(std::string_view key) const
{
    return m_folder / ("llvmcache-" + digestOf(key));
}

std::optional<Cache::Entry> Cache::find(std::string_view key) const
{
    const fs::path path = pathOf(key);
    if (std::error_code missing; !enabled() || !fs::is_regular_file(path, missing))
        return std::nullopt;
    try {
        const FileContent file(path);
        const std::string_view whole = file.bytes();
        if (whole.size() >= digestLength && whole.starts_with(digestOf(whole.substr(digestLength))))
            return Entry{file, whole.substr(digestLength)};
    } catch (const Error&) {
        return std::nullopt; // another process has just dropped it
    }
    return std::nullopt;
}

void Cache::keep(std::string_view key, std::string_view bytes)
{
    if (!enabled())
        return;
    std::error_code unwritable;
    fs::create_directories(m_folder, unwritable);
    try {
        writeFile(pathOf(key), [&](const Sink& sink) {
            sink(digestOf(bytes));
            sink(bytes);
        });
    } catch (const Error&) {
        return;
    }
    m_grew = true;
}

} // namespace arcscope
