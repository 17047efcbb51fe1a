#include "core/load/Gather.h"

#include "core/machine/MachineCode.h"
#include "core/merge/Merge.h"
#include "core/read/Inputs.h"
#include "core/read/Libraries.h"
#include "core/stored/Stored.h"
#include "core/support/Error.h"
#include "core/support/HashMap.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view howToGetBitcode =
    "Compile with `clang -g -c -emit-llvm`, build with `arcscope-cc`, or open the build's compile_commands.json";

Error errorOf(const NativeCode& code)
{
    using enum NativeCode::Kind;
    return {code.name,
            code.kind == GccLto ? "it holds GCC's own LTO code, and no LLVM bitcode"
                                : "it holds machine code, and no bitcode",
            code.kind == Rust ? "Build with `RUSTFLAGS=--emit=llvm-bc cargo build`, and open target/debug/deps"
                              : howToGetBitcode};
}

bool isWithin(const fs::path& path, const fs::path& folder)
{
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

class Gatherer {
public:
    explicit Gatherer(const Job& job) : m_job(job) {}

    /// Whether the file is met for the first time, by whatever name.
    bool claim(const fs::path& path)
    {
        m_job.throwIfStopped();
        std::error_code missing;
        const fs::path real = fs::canonical(path, missing);
        return missing || m_seen.insert(real).second;
    }

    void addFile(const fs::path& path)
    {
        const FileContent file(path);
        if (file.bytes().empty())
            throw Error(path, "the file is empty", "Make it again");
        if (claim(path) && !add(file, Origin::Named))
            throw Error(path, "this is not bitcode, a compile_commands.json, a program or a profile", howToGetBitcode);
    }

    /// A database gives better bitcode than the objects of its build do, so those are passed over.
    void addFolder(const fs::path& folder)
    {
        const std::vector<fs::path> paths = filesBelow(folder);
        std::vector<fs::path> builds;
        for (const fs::path& path : paths) {
            if (path.filename() == "compile_commands.json" && isCompilationDatabase(FileContent(path).bytes()))
                builds.push_back(path.parent_path());
        }
        bool useful = false;
        for (const fs::path& path : paths) {
            try {
                const FileContent file(path);
                const InputKind kind = kindOf(file.bytes());
                const bool isProduct = kind != InputKind::Executable && kind != InputKind::Other;
                if (isProduct &&
                    std::ranges::any_of(builds, [&](const fs::path& build) { return isWithin(path, build); }))
                    continue;
                useful |= !claim(path) || add(file, Origin::Folder);
            } catch (const Error& error) {
                miss(path, error);
                useful = true;
            }
        }
        if (!useful)
            throw Error(folder, "the folder holds no bitcode, compile_commands.json, program or profile",
                        howToGetBitcode);
    }

    /// Instrumented programs lead to their libraries, and our own profiles to their programs.
    void followLeads()
    {
        for (const FileContent& profile : m_result.profiles)
            addLeadsOf(profile);
        while (!m_leads.empty()) {
            const fs::path path = std::move(m_leads.back());
            m_leads.pop_back();
            if (std::error_code missing; fs::is_regular_file(path, missing) && claim(path)) {
                try {
                    addCode(FileContent(path), Origin::Lead);
                } catch (const Error& error) {
                    miss(path, error);
                }
            }
        }
    }

    Gathered finish()
    {
        if (m_result.pieces.empty() && m_result.compilations.empty() && m_result.firmware.empty() &&
            m_result.profiles.empty() && m_result.graphs.empty()) {
            if (!m_result.missing.empty())
                throw Error(m_result.missing.front().reason);
            if (!m_result.executables.empty())
                throw errorOf({m_result.executables.front().path()});
            throw Error("There is nothing to open. Name bitcode files, or a folder of them.");
        }
        return std::move(m_result);
    }

private:
    enum class Origin : std::uint8_t { Named, Folder, Lead };

    void miss(const fs::path& path, const Error& error)
    {
        m_result.missing.push_back({printable(path.string()), printable(error.what())});
    }

    /// A program or library that the user gave stands for the one that ran, which may since have been built anew.
    void addLeadsOf(const FileContent& profile)
    {
        std::vector<fs::path> binaries = binariesOf(profile);
        const auto isAmong = [](const std::vector<fs::path>& paths, const fs::path& path) {
            return std::ranges::count(paths, path.filename(), &fs::path::filename) > 0;
        };
        if (std::ranges::any_of(m_instrumented, [&](const fs::path& given) { return !isAmong(binaries, given); }) &&
            !binaries.empty())
            binaries.erase(binaries.begin());
        for (const fs::path& binary : binaries) {
            const fs::path beside = profile.path().parent_path() / binary.filename();
            if (std::error_code missing; !isAmong(m_instrumented, binary))
                m_leads.push_back(fs::exists(binary, missing) ? binary : beside);
        }
    }

    void note(const FileContent& file, Origin origin)
    {
        m_result.files.push_back(file.path());
        if (origin != Origin::Lead)
            m_result.named.push_back(file.path());
    }

    /// Returns false for a file that is of no use.
    bool add(const FileContent& file, Origin origin)
    {
        if (kindOf(file.bytes()) != InputKind::Other)
            return addCode(file, origin);
        if (isCompilationDatabase(file.bytes()))
            addDatabase(file);
        else if (origin == Origin::Named && mayBeStoredGraph(file.bytes()))
            m_result.graphs.push_back(file);
        else if (isProfile(file.bytes(), origin == Origin::Named ? Search::Throughout : Search::AtStart))
            m_result.profiles.push_back(file.snapshot()); // it is read last, and the next run rewrites it
        else
            return false;
        note(file, origin);
        return true;
    }

    /// Of several builds of one source file, the first stands for all.
    void addDatabase(const FileContent& file)
    {
        const std::size_t database = ++m_databases;
        for (Compilation& compilation : readDatabase(file, m_job)) {
            if (m_databaseOf.try_emplace(compilation.source.native(), database).first->second == database)
                m_result.compilations.push_back(std::move(compilation));
        }
    }

    bool addCode(const FileContent& file, Origin origin)
    {
        Contents contents;
        try {
            contents = unpack(file);
        } catch (const Error& error) {
            // A dump of a target's memory may begin with the header of the ELF file that was loaded there.
            if (isFirmware(file.bytes()) && isProfile(file.bytes()))
                m_result.profiles.push_back(file);
            else
                miss(file.path(), error);
            note(file, origin);
            return true;
        }
        const bool isExecutable = kindOf(file.bytes()) == InputKind::Executable;
        if (contents.pieces.empty() && (origin == Origin::Lead || (origin == Origin::Folder && !isExecutable)))
            return false;

        note(file, origin);
        if (isExecutable) {
            addExecutable(file, contents);
        } else if (contents.pieces.empty()) {
            miss(file.path(), errorOf({file.path(), contents.native.empty() ? NativeCode::Kind::Plain
                                                                            : contents.native.front().kind}));
        } else {
            for (const NativeCode& code : contents.native)
                miss(code.name, errorOf(code));
        }
        for (Piece& piece : contents.pieces) {
            if (piece.file.path() != file.path())
                m_result.files.push_back(piece.file.path());
            m_result.pieces.push_back(std::move(piece));
        }
        return true;
    }

    void addExecutable(const FileContent& file, const Contents& contents)
    {
        m_result.executables.push_back(file);
        if (isFirmware(file.bytes()))
            m_result.firmware.push_back(file);
        std::ranges::copy(librariesOf(file), std::back_inserter(m_leads));
        if (std::ranges::count(contents.pieces, Piece::Kind::Facts, &Piece::kind) > 0)
            m_instrumented.push_back(file.path());
    }

    const Job& m_job;
    Gathered m_result;
    HashSet<std::string> m_seen;

    std::vector<fs::path> m_leads;
    std::vector<fs::path> m_instrumented;
    std::size_t m_databases = 0;
    HashMap<std::string, std::size_t> m_databaseOf;
};

} // namespace

Gathered gather(std::vector<fs::path> inputs, const std::optional<fs::path>& baseline, const Job& job)
{
    std::ranges::sort(inputs);
    const auto folders = std::ranges::stable_partition(inputs, [](const fs::path& input) {
        std::error_code missing;
        return !fs::is_directory(input, missing);
    });

    Gatherer gatherer(job);
    std::ranges::for_each(inputs.begin(), folders.begin(), [&](const fs::path& file) { gatherer.addFile(file); });
    // A baseline that lies in a folder of the inputs is not one of the runs.
    if (baseline)
        gatherer.claim(*baseline);
    std::ranges::for_each(folders, [&](const fs::path& folder) { gatherer.addFolder(folder); });
    gatherer.followLeads();
    return gatherer.finish();
}

} // namespace arcscope
