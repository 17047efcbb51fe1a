#include "core/load/Load.h"
#include "core/cache/Cache.h"
#include "core/names/ShortName.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <llvm/ADT/ScopeExit.h>

#include <random>
#include <set>

namespace arcscope::test {
namespace {

namespace fs = std::filesystem;

Lines callsOf(const Program& program)
{
    const Graph& graph = program.graph;
    Lines calls;
    for (const Edge& edge : graph.edges)
        calls.push_back(bareName(graph.nodes[edge.from].qualifiedName) + " > " +
                        bareName(graph.nodes[edge.to].qualifiedName));
    std::ranges::sort(calls);
    return calls;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::all_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

std::string refusalOf(const std::vector<fs::path>& inputs)
{
    try {
        load(inputs);
    } catch (const Error& error) {
        return error.what();
    }
    return "it loaded";
}

/// A program of two files.
class Project : public Workspace {
public:
    inline static const Lines calls{"helper > leaf", "main > work", "work > helper"};

    Project()
    {
        write("main.c", "int work(void);\nint main(void) { return work(); }\n");
        write("work.c",
              "#include \"leaf.h\"\nstatic int helper(void) { return LEAF(); }\nint work(void) { return helper(); }\n");
        write("second/leaf.h", "static int leaf(void) { return 0; }\n#define LEAF leaf\n");
    }

    void clang(Lines arguments) const
    {
        arguments.insert(arguments.begin(), {llvmTool("clang"), "-g", "-Isecond"});
        run(arguments);
    }

    fs::path database() const
    {
        const auto entry = [&](const char* file) {
            return fmt::format(R"({{"directory": "{}", "file": "{}", "command": "gcc -Ifirst -Isecond -c {}"}})",
                               folder().string(), file, file);
        };
        return write("build/compile_commands.json", '[' + entry("main.c") + ',' + entry("work.c") + ']');
    }
};

auto cacheIn(const fs::path& folder)
{
    setenv("ARCSCOPE_CACHE", folder.c_str(), 1);
    return llvm::scope_exit([] { setenv("ARCSCOPE_CACHE", "off", 1); });
}

std::set<fs::path> filesIn(const fs::path& folder)
{
    return {fs::directory_iterator(folder), {}};
}

} // namespace

TEST_CASE("objects and archives give the graph that their bitcode does")
{
    const Lines flags =
        GENERATE(Lines{"-flto"}, Lines{"-flto=thin"}, Lines{"-fembed-bitcode"}, Lines{"-flto", "-ffat-lto-objects"});
    CAPTURE(flags);
    const Project project;
    Lines command{"-c", "main.c", "work.c"};
    command.insert(command.end(), flags.begin(), flags.end());
    project.clang(command);
    fs::create_directory(project / "lib");
    project.run({llvmTool("llvm-ar"), "rc", "lib/whole.a", "main.o", "work.o"});
    project.run({llvmTool("llvm-ar"), "rcT", "lib/thin.a", "main.o", "work.o"});

    CHECK(callsOf(load({project / "work.o", project / "main.o"})) == Project::calls);
    CHECK(callsOf(load({project / "lib/whole.a"})) == Project::calls);
    CHECK(callsOf(load({project / "lib/thin.a"})) == Project::calls);
    const Program all = load({project.folder(), project / "main.o"});
    CHECK(callsOf(all) == Project::calls);
    CHECK(all.graph.modules.size() == 2);
}

TEST_CASE("a program with embedded bitcode opens alone, with its shared libraries")
{
    const Project project;
    project.clang({"-fembed-bitcode", "main.c", "work.c", "-o", "whole"});
    CHECK(callsOf(load({project / "whole"})) == Project::calls);

    project.clang({"-fembed-bitcode", "-shared", "-fPIC", "work.c", "-o", "second/libwork.so"});
    project.clang({"-fembed-bitcode", "main.c", "-Lsecond", "-lwork", "-Wl,-rpath,$ORIGIN/second", "-o", "split"});
    const Program program = load({project / "split"});
    CHECK(callsOf(program) == Project::calls);
    CHECK(program.name == "split");
}

TEST_CASE("a file that is compiled twice counts once")
{
    const Project project;
    project.clang({"-c", "-emit-llvm", "main.c", "work.c"});
    project.clang(
        {"-S", "-emit-llvm", "-fPIC", "-DUNUSED", "-O1", "-fno-inline", "-Xclang", "-disable-llvm-passes", "work.c"});
    CHECK(callsOf(load({project.folder()})) == Project::calls);
}

TEST_CASE("two programs in one folder keep their functions apart")
{
    const Workspace workspace;
    for (const std::string name : {"one", "two"}) {
        workspace.bitcode(name + "/main.c", "void setup(void);\nint main(void) { setup(); }\n");
        workspace.bitcode(name + "/setup.c", fmt::format("void {0}(void);\nvoid setup(void) {{ {0}(); }}\n", name));
    }
    const Program program = load({workspace.folder()});
    CHECK(callsOf(program) == Lines{"main > setup", "main > setup", "setup > one", "setup > two"});
}

TEST_CASE("machine code without bitcode is told how to get some")
{
    const Project project;
    project.clang({"-c", "main.c", "work.c"});
    project.clang({"main.o", "work.o", "-o", "program"});
    project.run({"gcc", "-flto", "-c", "main.c", "-o", "gcc.o"});
    project.run({llvmTool("llvm-ar"), "rc", "native.a", "main.o"});
    for (const char* name : {"main.o", "program", "native.a"})
        CHECK(mentions(refusalOf({project / name}), {name, "no bitcode", "-emit-llvm"}));
    CHECK(mentions(refusalOf({project / "gcc.o"}), {"gcc.o", "GCC", "compile_commands.json"}));

    project.clang({"-c", "-flto", "work.c"});
    project.run({llvmTool("llvm-ar"), "rc", "mixed.a", "main.o", "work.o"});
    const Program program = load({project / "mixed.a"});
    CHECK(callsOf(program) == Lines{"helper > leaf", "work > helper"});
    REQUIRE(program.missing.size() == 1);
    CHECK(program.missing.front().name.ends_with("mixed.a(main.o)"));
}

TEST_CASE("bitcode from a newer LLVM names both versions")
{
    const Project project;
    project.clang({"-c", "-emit-llvm", "main.c"});
    // The producer's name follows the block's header and an abbreviation, six bits to a letter. Raise one bit after
    // another until its first digit has gone up, and cut the module short so that it cannot be read.
    const std::string whole = project.read("main.bc");
    bool named = false;
    for (std::size_t bit = 12 * 8; bit < 24 * 8 && !named; ++bit) {
        std::string changed = whole.substr(0, whole.size() / 8 * 4);
        changed[bit / 8] = static_cast<char>(changed[bit / 8] | 1 << bit % 8);
        named = mentions(refusalOf({project.write("new.bc", changed)}),
                         {"new.bc", "written by LLVM 32.", "reads with LLVM 22."});
    }
    CHECK(named);
}

TEST_CASE("a damaged file is reported by name, and the rest loads")
{
    const Project project;
    project.clang({"-c", "-flto", "main.c"});
    project.clang({"-c", "-flto", "work.c"});
    project.clang({"-c", "-fembed-bitcode", "work.c", "-o", "embedded.o"});
    project.run({llvmTool("llvm-ar"), "rc", "work.a", "work.o"});
    const std::string whole = project.read(GENERATE("work.o", "embedded.o", "work.a"));

    std::mt19937 random(3);
    std::size_t reported = 0;
    for (int round = 0; round < 30; ++round) {
        std::string damaged = whole;
        if (round % 3 == 0)
            damaged.resize(64 + random() % (whole.size() - 64));
        for (int byte = 0; round % 3 != 0 && byte < 6; ++byte)
            damaged[64 + random() % (whole.size() - 64)] = static_cast<char>(random());
        const Program program = load({project / "main.o", project.write("damaged", damaged)});
        CHECK(std::ranges::count(callsOf(program), "main > work") == 1);
        for (const MissingInput& missing : program.missing)
            CHECK(mentions(missing.reason, {"/damaged"}));
        reported += program.missing.size();
    }
    CHECK(reported >= 10);
}

TEST_CASE("a build folder opens through its database, without the trial programs of CMake")
{
    const Project project;
    project.database();
    project.bitcode("build/stray.c", "void gone(void);\nvoid stray(void) { gone(); }\n");
    project.write("build/CMakeFiles/3.25.1/id.c", "void gone(void) {}\nint main(void) { gone(); }\n");
    project.clang({"-fembed-bitcode", "build/CMakeFiles/3.25.1/id.c", "-o", "build/CMakeFiles/3.25.1/a.out"});
    CHECK(callsOf(load({project / "build"})) == Project::calls);
    CHECK(callsOf(load({project.folder()})) == Project::calls);
}

TEST_CASE("a file that is cut short while it is being read is named, and crashes nothing")
{
    const Workspace workspace;
    const fs::path file = workspace.bitcode("big.c", "const char text[] = \"" + std::string(60'001, 'x') + "\";");
    const Job job{.onProgress = [&](const Progress& progress) {
        if (progress.activity == "Reading bitcode")
            fs::resize_file(file, 10);
    }};
    const auto restore = cacheIn(workspace / "cache");
    CHECK_THROWS_WITH(load({file}, job), test::mentions("big.bc: it was rewritten while it was being read"));
}

TEST_CASE("the cache redoes only what changed, and is never stale")
{
    const Project project;
    const fs::path database = project.database();
    const auto restore = cacheIn(project / ".cache");
    CHECK(callsOf(load({database})) == Project::calls);
    const auto first = filesIn(project / ".cache");
    CHECK(callsOf(load({database})) == Project::calls);
    CHECK(filesIn(project / ".cache") == first);

    SECTION("a header changes, but not its size or time")
    {
        const auto time = fs::last_write_time(project / "second/leaf.h");
        fs::last_write_time(project.write("second/leaf.h", "static int twig(void) { return 0; }\n#define LEAF twig\n"),
                            time);
        CHECK(callsOf(load({database})).front() == "helper > twig");
        // The bitcode and the facts of one file, and the graph.
        CHECK(filesIn(project / ".cache").size() == first.size() + 3);
    }
    SECTION("a new header hides the old one")
    {
        project.write("first/leaf.h", "int bud(void);\n#define LEAF bud\n");
        CHECK(callsOf(load({database})).front() == "helper > bud");
    }
    SECTION("every entry is damaged")
    {
        for (const fs::path& entry : first)
            fs::resize_file(entry, fs::file_size(entry) / 2);
        CHECK(callsOf(load({database})) == Project::calls);
    }
}

TEST_CASE("the cache stays within its bound, and a folder that cannot be written costs nothing")
{
    const Workspace workspace;
    const auto restore = cacheIn(workspace / "cache");
    setenv("ARCSCOPE_CACHE_MB", "1", 1);
    for (const char* key : {"a", "b", "c", "d"})
        Cache().keep(key, std::string(400'000, 'x'));
    unsetenv("ARCSCOPE_CACHE_MB");
    const Cache cache;
    CHECK(std::ranges::count_if(Lines{"a", "b", "c", "d"},
                                [&](const std::string& key) { return cache.find(key).has_value(); }) == 2);

    const auto again = cacheIn(workspace.write("file", "") / "below");
    Cache blocked;
    blocked.keep("a", "bytes");
    CHECK(!blocked.find("a"));
}

} // namespace arcscope::test
