#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

namespace arcscope::test {

TEST_CASE("an installed tree works after a move, and its CMake package instruments a target")
{
    const Workspace workspace;
    const auto build = installedProgram("arcscope").parent_path().parent_path();
    workspace.run({"cmake", "--install", build, "--prefix", workspace / "first"});
    std::filesystem::rename(workspace / "first", workspace / "moved");
    const std::string arcscope = workspace / "moved/bin/arcscope";
    CHECK_THAT(workspace.run({arcscope, "export", "moved/share/arcscope/example", "-o", "-", "--format", "svg"}),
               mentions("Tracer"));

    workspace.write("app/main.c", "void tick(void) {} int main(void) { for (int i = 0; i < 77; ++i) tick(); }");
    workspace.write("app/CMakeLists.txt",
                    "cmake_minimum_required(VERSION 3.21)\nproject(App C)\nfind_package(Arcscope 0.1 REQUIRED)\n"
                    "add_executable(app main.c)\narcscope_instrument(app EDGES TRACE tick main)\n");
    workspace.run(
        {"cmake", "-S", "app", "-B", "out", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + (workspace / "moved").string()});
    workspace.run({"cmake", "--build", "out"});
    CHECK_THAT(workspace.run({arcscope, "run", "--no-window", "out/app"}), mentions("tick") && mentions("77"));

    const auto complete = [&](const std::string& words) {
        return workspace.run({"bash", "-c",
                              R"(. moved/share/bash-completion/completions/arcscope; COMP_WORDS=(arcscope $1)
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _arcscope "$0"; echo "${COMPREPLY[@]}")",
                              arcscope, words});
    };
    CHECK(complete("exp") == "export\n");
    CHECK(complete("report cyc") == "cycles\n");
    CHECK(complete("export --fold-t") == "--fold-templates\n");
}

} // namespace arcscope::test
