#include "Counted.h"

namespace arcscope::test {

TEST_CASE("the drivers build a CMake project with libraries, and `run` shows it")
{
    const Counted workspace;
    workspace.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(Demo C CXX)
add_compile_options(-Wall -Werror)
add_library(fixed STATIC fixed.c)
add_library(moving SHARED moving.cpp)
add_executable(program main.cpp)
target_precompile_headers(program PRIVATE <vector>)
target_link_libraries(program fixed moving))");
    workspace.write("fixed.c", "int fixed(void) { return 1; }");
    workspace.write("moving.cpp", "int moving(int (*f)()) { return f(); }");
    workspace.write("main.cpp", "extern \"C\" int fixed(); int moving(int (*)());\nint main(int n, char**) { return "
                                "moving(fixed) + fixed() + n - 4; }");
    workspace.run(
        {"cmake", "-B", "build", "-GNinja", "-DCMAKE_BUILD_TYPE=Release"},
        {"CC=" + installedProgram("arcscope-cc").string(), "CXX=" + installedProgram("arcscope-c++").string()});
    workspace.run({"cmake", "--build", "build"});
    CHECK_THAT(workspace.run({"readelf", "-S", "build/libmoving.so"}), !mentions(".debug_info"));

    workspace.run({"strip", "build/program"});
    const Program alone = load({workspace / "build/program"});
    CHECK(!alone.graph.nodes[nodeNamed(alone.graph, "moving")].native);

    CHECK_THAT(workspace.run({"arcscope", "run", "--no-window", "build/program", "--help"}), mentions("fixed"));
    CHECK(callersOf(load(workspace.profiles()), "fixed") == Lines{"main 1", "moving 1"});
}

TEST_CASE("the drivers preprocess, assemble, and read response files as clang does")
{
    const Counted workspace;
    workspace.write("a b.c", "int main(void) { return ANSWER; }");
    workspace.write("empty.s", "");
    workspace.write("options", "-DANSWER=0 --arcscope-edges 'a b.c'");
    CHECK_THAT(workspace.run({"arcscope-cc", "-Werror", "-E", "@options"}), mentions("return 0"));
    CHECK_THAT(workspace.run({"arcscope-cc", "--version"}), mentions("clang"));
    CHECK(workspace.attempt({"arcscope-cc", "-v"}).succeeded());
    CHECK(workspace.attempt({"arcscope-cc", "-Werror", "-c", "empty.s"}).errors.empty());
    workspace.run({"arcscope-cc", "-Werror", "-x", "c", "@options", "-Wl,--gc-sections", "-o", "program"});
    workspace.run({"./program"});
    CHECK(load(workspace.profiles()).runs.at(0).controlFlow != nullptr);
    CHECK_THAT(workspace.attempt({"arcscope-cc", "--arcscope-edge", "a b.c"}).errors, mentions("unknown option"));
}

TEST_CASE("bitcode is instrumented by the command, by opt and by the plugin, and never twice")
{
    const Counted workspace;
    workspace.bitcode("part.c", "static void inner(void) {}\nvoid part(void) { inner(); inner(); }");
    workspace.write("main.c", "void part(void);\nint main(void) { part(); }");
    const std::string plugin = installedPart("arcscope-pass.so");
    workspace.run(GENERATE_COPY(
        Lines{"arcscope", "instrument", "part.bc", "-o", "counted.bc"},
        Lines{llvmTool("opt"), "-load-pass-plugin", plugin, "-passes=arcscope", "part.bc", "-o", "counted.bc"},
        Lines{llvmTool("clang"), "-fpass-plugin=" + plugin, "-O2", "-c", "-emit-llvm", "part.c", "-o", "counted.bc"}));
    workspace.run({"arcscope-cc", "-O2", "main.c", "counted.bc", "-o", "program"});
    workspace.run({"./program"});
    CHECK(callersOf(load(workspace.profiles()), "inner") == Lines{"part 2"});
}

TEST_CASE("after a change, the other modules keep their counts")
{
    const Counted workspace;
    workspace.write("part.c", "int part(void) { return 0; }");
    const std::string main = "int part(void);\nvoid kept(void) {}\nint main(void) { kept(); return part(); }";
    workspace.result("main.c", main, {"part.c"});
    workspace.write("part.c", "int part(void) { return 1; }");
    workspace.build("main.c", main, {"part.c"});
    const Program program = load(workspace.profiles());
    CHECK(entriesOf(program, "kept") == "1");
    CHECK(entriesOf(program, "part") == "?");
    CHECK(program.counts.isStale(nodeNamed(program.graph, "part")));
    CHECK_THAT(program.warnings.at(0), mentions("part.c"));

    const Counted other;
    other.build("main.c", "int main(void) {}");
    CHECK_THROWS_WITH(load({other / "program", workspace.profiles().at(0)}), mentions("another program"));
    std::filesystem::remove(workspace / "program");
    CHECK_THROWS_WITH(load(workspace.profiles()), mentions("is not at hand"));
}

TEST_CASE("`run` says what to do with a program that is not instrumented")
{
    const Outcome outcome = Workspace().attempt({"arcscope", "run", "true"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, mentions("CC=arcscope-cc"));
}

} // namespace arcscope::test
