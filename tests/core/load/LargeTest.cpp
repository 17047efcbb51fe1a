#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <fmt/format.h>

#include <sstream>

namespace arcscope::test {
namespace {

/// One module of textual IR, from the programs that test linking.
std::string linkedModule(const Workspace& workspace, const std::string& optimisation)
{
    Lines link{llvmTool("llvm-link"), "-S", "-o", "-"};
    for (const std::string name : {"closures.cpp", "pointers.c", "virtual.cpp"}) {
        workspace.run({llvmTool("clang"), "-g", optimisation, "-w", "-c", "-emit-llvm", "-o", name + ".bc",
                       fmt::format("-Dmain=main{}", link.size()), fmt::format("-Dsink=sink{}", link.size()),
                       testFile("core/link/data/" + name)});
        link.push_back(name + ".bc");
    }
    return workspace.run(link);
}

std::string exported(const Workspace& workspace, const std::string& input, const Lines& environment = {})
{
    return workspace.run({"arcscope", "export", input, "--format", "json", "-o", "-"}, environment);
}

} // namespace

TEST_CASE("a module that is large enough to be read in parts gives the graph that it gives whole")
{
    const Workspace workspace;
    const std::string module = linkedModule(workspace, GENERATE("-O0", "-O2"));
    workspace.write("whole/program.ll", module);
    workspace.write("parts/program.ll", module + ';' + std::string(130 << 20, ' '));

    const auto calls = [&](const std::string& input) {
        Lines rows;
        std::istringstream csv(workspace.run({"arcscope", "export", input, "--format", "csv", "-o", "-"}));
        for (std::string row; std::getline(csv, row);)
            rows.push_back(row);
        std::ranges::sort(rows);
        return rows;
    };
    const Lines whole = calls("whole/program.ll");
    CHECK(whole.size() > 50);
    CHECK(calls("parts/program.ll") == whole);
}

TEST_CASE("a graph from the cache is exported as the same bytes as a fresh one")
{
    const Workspace workspace;
    workspace.write("program.ll", linkedModule(workspace, "-O0"));
    const Lines cache{"ARCSCOPE_CACHE=" + (workspace / "cache").string()};

    const std::string fresh = exported(workspace, "program.ll");
    CHECK(exported(workspace, "program.ll", cache) == fresh);
    CHECK(exported(workspace, "program.ll", cache) == fresh);
}

} // namespace arcscope::test
