#include "core/compile/Database.h"

#include "core/compile/Toolchain.h"
#include "core/json/Field.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>

namespace arcscope {
namespace {

namespace fs = std::filesystem;
struct Entry {
    Origin origin;
    fs::path source;
    Flags flags;
    std::optional<std::string> problem;
};

Entry entryOf(const json::Field& record, const fs::path& folder)
{
    const auto textOf = [](const json::Field& field) { return std::string(field.bytes()); };
    const Words command =
        record["arguments"] ? record["arguments"].list(textOf) : splitCommand(record["command"].bytes());
    const std::string source = textOf(record["file"]);
    if (command.empty() || source.empty())
        record.refuse("lacks its file or its command");
    const Origin origin(folder, record["directory"] ? textOf(record["directory"]) : "", source);
    Entry entry{origin, origin / source};
    try {
        entry.flags = readFlags(command, entry.source, origin);
    } catch (const Error& error) {
        entry.problem = error.what();
    }
    return entry;
}

std::vector<Entry> readEntries(const FileContent& file, const Job& job)
{
    // Editors want the database at the project's root, so it is often a link into the build folder.
    std::error_code unnamed;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file.path()), unnamed).parent_path();
    std::vector<Entry> entries;
    json::Field::parse(file, "Have the build system write it again", [&](const json::Field& root) {
        entries = root.list([&](const json::Field& record) {
            job.throwIfStopped();
            return entryOf(record, folder);
        });
    });
    return entries;
}

/// A precompiled header is of use only to the compiler that made it, so its source is included instead.
class ForcedIncludes {
public:
    explicit ForcedIncludes(const std::vector<Entry>& entries)
    {
        for (const Entry& entry : entries) {
            // GCC also takes a folder of them, one for each language.
            for (fs::path output : {entry.flags.output, entry.flags.output.parent_path()}) {
                if (output.extension() == ".gch" || output.extension() == ".pch")
                    m_sources.emplace(output.replace_extension(), entry.source);
            }
        }
    }

    void addTo(Words& arguments, const Entry& entry) const
    {
        // Given to the driver, -include would pick up a precompiled header that lies beside the file.
        for (const std::string& name : entry.flags.forcedIncludes)
            arguments.insert(arguments.end(), {"-Xclang", "-include", "-Xclang", sourceOf(name, entry)});
    }

private:
    fs::path sourceOf(const fs::path& name, const Entry& entry) const
    {
        std::vector<fs::path> places{entry.origin / name};
        for (const fs::path& folder : entry.flags.includeFolders)
            places.push_back((folder / name).lexically_normal());
        for (const fs::path& place : places) {
            if (isPresent(place))
                break;
            if (const auto source = m_sources.find(place); source != m_sources.end())
                return source->second;
        }
        return name;
    }

    std::map<fs::path, fs::path> m_sources;
};

/// No pass runs, so nothing is inlined. The level only decides what the source sees and what clang emits.
Words optimisationFor(const Flags& flags)
{
    if (flags.optimisation == Optimisation::None)
        return {};
    // Only when it optimises does clang emit the body of a C function that is `inline` and nothing else. In C++ it
    // would also merge destructors, and copy in the library's templates.
    Words words = flags.language == Language::C
                      ? Words{"-O1", "-fno-inline", "-fno-strict-aliasing", "-Xclang", "-disable-lifetime-markers"}
                      : Words{"-D__OPTIMIZE__"};
    if (flags.optimisation == Optimisation::Size)
        words.emplace_back("-D__OPTIMIZE_SIZE__");
    return words;
}

Words commandFor(const Entry& entry, const Toolchain& toolchain, const ForcedIncludes& forced)
{
    // -Wno-everything also lifts the errors with which clang meets old C that GCC accepts.
    Words words{llvmTool("clang"),
                "--no-default-config",
                "-fno-crash-diagnostics",
                "-w",
                "-Wno-everything",
                "-ferror-limit=1",
                "-fno-caret-diagnostics",
                "-c",
                "-emit-llvm",
                "-g",
                "-o",
                "-"};
    for (const char* option : {"-disable-llvm-passes", "-flto-unit", "-fwhole-program-vtables"})
        words.insert(words.end(), {"-Xclang", option});
    llvm::append_range(words, optimisationFor(entry.flags));
    llvm::append_range(words, toolchain.defaults(entry.flags));
    llvm::append_range(words, entry.flags.meaning);
    llvm::append_range(words, toolchain.systemHeaders(entry.flags));
    forced.addTo(words, entry);
    // Fortified headers would put __printf_chk where the source calls printf.
    words.insert(words.end(),
                 {"-U_FORTIFY_SOURCE", entry.flags.language == Language::C ? "-xc" : "-xc++", entry.source});
    return words;
}

} // namespace

bool isCompilationDatabase(std::string_view bytes)
{
    llvm::StringRef text = llvm::StringRef(withoutByteOrderMark(bytes)).take_front(1 << 20).ltrim();
    return text.consume_front("[") && text.ltrim().starts_with("{") && text.contains(R"("file")") &&
           (text.contains(R"("command")") || text.contains(R"("arguments")"));
}

std::vector<Compilation> readDatabase(const FileContent& file, const Job& job)
{
    const std::vector<Entry> entries = readEntries(file, job);
    const ForcedIncludes forced(entries);
    std::map<std::string, Toolchain> toolchains;
    std::vector<Compilation> compilations;
    for (const Entry& entry : entries) {
        Compilation compilation{entry.source, entry.origin.workingFolder(), {}, entry.problem};
        if (!entry.problem) {
            if (entry.flags.language != Language::C && entry.flags.language != Language::Cxx)
                continue;
            const std::string& compiler = entry.flags.compiler;
            const Toolchain& toolchain = toolchains.try_emplace(compiler, compiler, entry.origin).first->second;
            compilation.arguments = commandFor(entry, toolchain, forced);
            compilation.gccHeaders = toolchain.gccHeaders();
            if (!isPresent(entry.source))
                compilation.problem = Error(entry.source, "the source is missing",
                                            "Build the project once if it is generated, or configure it again")
                                          .what();
        }
        compilations.push_back(std::move(compilation));
    }
    if (compilations.empty())
        throw Error(file.path(), "it compiles no C or C++ file", "Record a full build, from a clean tree");

    std::ranges::sort(compilations, {},
                      [](const Compilation& c) { return std::tie(c.source, c.arguments, c.directory); });
    const auto repeated =
        std::ranges::unique(compilations, {}, [](const Compilation& c) { return std::tie(c.source, c.arguments); });
    compilations.erase(repeated.begin(), repeated.end());
    return compilations;
}

} // namespace arcscope
