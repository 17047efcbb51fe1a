#pragma once

#include "core/support/Files.h"

#include <atomic>
#include <optional>

namespace arcscope {

/// 128 bits of hash, in hexadecimal.
std::string digestOf(std::string_view bytes);

/// Results that took long to make, kept on disk by a digest of all that they depend on. Threads and processes share it.
/// It never fails: a damaged entry is absent, and what cannot be written is not kept.
class Cache {
public:
    struct Entry {
        FileContent file;
        std::string_view bytes;
    };

    /// In $ARCSCOPE_CACHE, which may be "off", or else in the user's folder of caches.
    Cache();
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;
    /// Drops the entries that were used longest ago, down to $ARCSCOPE_CACHE_MB.
    ~Cache();

    bool enabled() const { return !m_folder.empty(); }
    std::optional<Entry> find(std::string_view key) const;
    void keep(std::string_view key, std::string_view bytes);

private:
    std::filesystem::path pathOf(std::string_view key) const;

    std::filesystem::path m_folder;
    std::atomic<bool> m_grew = false;
};

} // namespace arcscope
