#include "core/load/Modules.h"

#include "core/facts/Storage.h"
#include "core/load/Compiler.h"
#include "core/read/Bitcode.h"
#include "core/support/Error.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

struct Module {
    facts::Facts facts;
    ModuleSource source;
    std::string digest; ///< of its encoded facts
};

/// What one piece or compilation gave.
struct Yield {
    std::vector<Module> modules;
    std::shared_ptr<const void> owner;
};

class ModuleReader {
public:
    ModuleReader(const Job& job, bool keepBitcode) : m_job(job), m_keepBitcode(keepBitcode) {}

    /// Copies of a piece count once. The largest go first, so that no core is left with one at the end.
    void read(std::vector<Piece> pieces)
    {
        std::ranges::stable_sort(pieces, std::greater(),
                                 [](const Piece& piece) { return std::pair(piece.bytes.size(), piece.bytes); });
        pieces.erase(std::ranges::unique(pieces, {}, &Piece::bytes).begin(), pieces.end());
        readAll("Reading bitcode", pieces, &Piece::name, [&](const Piece& piece) {
            return piece.kind == Piece::Kind::Facts ? decode(piece.bytes, piece.name, {})
                                                    : readBitcode(piece.bytes, piece.name);
        });
    }

    /// An instrumented program has the facts of its sources already.
    void compile(std::vector<Compilation> compilations)
    {
        HashSet<std::string> known;
        for (const Module& module : m_modules) {
            if (module.source.bitcode.empty())
                known.insert(fs::path(module.facts.source).lexically_normal());
        }
        std::erase_if(compilations, [&](const Compilation& entry) {
            return known.contains((entry.directory / entry.source).lexically_normal().native());
        });

        CachingCompiler compiler(m_cache);
        readAll("Compiling", compilations, &Compilation::source, [&](const Compilation& entry) {
            const CachingCompiler::Result compiled = compiler.compile(entry, m_job.stop);
            Yield yield = readBitcode(compiled.bitcode, entry.source);
            if (m_keepBitcode ||
                std::ranges::any_of(yield.modules, [](const Module& module) { return module.facts.profiled; }))
                yield.owner = compiled.owner;
            else
                std::ranges::for_each(yield.modules, [](Module& module) { module.source.bitcode = {}; });
            return yield;
        });
    }

    Modules finish()
    {
        // Of modules with equal facts, one with bitcode stays.
        std::ranges::sort(m_modules, {}, [](const Module& module) {
            return std::tuple(std::string_view(module.facts.source), std::string_view(module.digest),
                              module.source.bitcode.empty(), module.source.bitcode, module.source.index);
        });
        const auto copies = std::ranges::unique(
            m_modules, [](const Module& left, const Module& right) { return left.digest == right.digest; });
        m_modules.erase(copies.begin(), copies.end());
        for (Module& module : m_modules) {
            m_result.digests += module.digest;
            m_result.facts.add(std::move(module.facts));
            m_result.sources.add(std::move(module.source));
        }
        return std::move(m_result);
    }

private:
    template <class Input>
    void readAll(const char* activity, const std::vector<Input>& inputs, fs::path Input::* name, const auto& readOne)
    {
        std::mutex mutex;
        std::size_t done = 0;
        if (!inputs.empty())
            m_job.report({activity, done, inputs.size()});
        parallelFor(inputs.size(), [&](std::size_t index) {
            Yield yield;
            std::optional<MissingInput> missing;
            try {
                yield = readOne(inputs[index]);
            } catch (const Error& error) {
                missing = {printable((inputs[index].*name).string()), error.what()};
            }
            const std::scoped_lock lock(mutex);
            std::ranges::move(yield.modules, std::back_inserter(m_modules));
            m_result.owners.push_back(std::move(yield.owner));
            if (missing)
                m_result.missing.push_back(std::move(*missing));
            m_job.report({activity, ++done, inputs.size()});
        });
    }

    static Yield decode(std::string_view encoded, const fs::path& name, std::string_view bitcode)
    {
        Yield yield;
        try {
            for (std::string_view bytes : facts::split(encoded)) {
                std::string digest = digestOf(bytes);
                const auto index = static_cast<std::uint32_t>(yield.modules.size());
                yield.modules.push_back({facts::decode(bytes), {name, bitcode, index}, std::move(digest)});
            }
        } catch (const Error& error) {
            throw Error(name, error.what(), "Build it again");
        }
        return yield;
    }

    Yield readBitcode(std::string_view bitcode, const fs::path& name)
    {
        const std::string key = m_cache.enabled() ? m_reader + digestOf(bitcode) : std::string();
        if (const auto entry = m_cache.find(key))
            return decode(entry->bytes, name, bitcode);
        const std::string encoded = arcscope::readBitcode(bitcode, name, m_job.stop);
        m_cache.keep(key, encoded);
        return decode(encoded, name, bitcode);
    }

    const Job& m_job;
    bool m_keepBitcode;
    const std::string m_reader = readerIdentity();
    Cache m_cache;
    std::vector<Module> m_modules;
    Modules m_result;
};

} // namespace

Modules readModules(const Gathered& inputs, const Job& job)
{
    // Only the merge of a profile looks at bitcode again.
    ModuleReader reader(job, !inputs.profiles.empty());
    reader.read(inputs.pieces);
    reader.compile(inputs.compilations);
    return reader.finish();
}

} // namespace arcscope
