#pragma once

#include "core/cache/Cache.h"
#include "core/compile/Database.h"
#include "core/support/HashMap.h"

#include <mutex>

namespace arcscope {

/// Compiles the entries of a database, but only those whose command, source or headers have changed.
class CachingCompiler {
public:
    explicit CachingCompiler(Cache& cache) : m_cache(cache) {}

    struct Result {
        std::shared_ptr<const void> owner;
        std::string_view bitcode;
    };

    /// From any thread. Throws Error with the compiler's message.
    Result compile(const Compilation& compilation, const std::stop_token& stop);

private:
    std::string stateOf(const Compilation& compilation, std::string_view fileList);
    const std::string& contentOf(const std::string& file);
    bool holds(const std::filesystem::path& folder, const std::string& name);

    Cache& m_cache;
    /// Files that changed after this may not be what was compiled.
    std::filesystem::file_time_type m_start = std::filesystem::file_time_type::clock::now();
    std::mutex m_mutex;
    std::unordered_map<std::string, std::string> m_contents;
    HashMap<std::string, HashSet<std::string>> m_listings;
};

} // namespace arcscope
