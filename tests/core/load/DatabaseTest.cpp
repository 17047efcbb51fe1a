#include "core/load/Load.h"
#include "core/names/ShortName.h"
#include "core/support/Error.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <fmt/format.h>

namespace arcscope::test {
namespace {

struct Build : Workspace {
    /// Each entry is a file and its command.
    Program open(const std::vector<std::pair<std::string, std::string>>& entries) const
    {
        Lines records;
        for (const auto& [file, command] : entries)
            records.push_back(fmt::format(R"({{"directory": "{}", "file": "{}", "command": "{}"}})", folder().string(),
                                          file, command));
        return load({write("compile_commands.json", fmt::format("\uFEFF[{}]\r\n", fmt::join(records, ",\r\n")))});
    }
};

Lines namesIn(const Program& program)
{
    Lines names;
    for (const Node& node : program.graph.nodes)
        names.push_back(bareName(node.qualifiedName));
    std::ranges::sort(names);
    return names;
}

} // namespace

TEST_CASE("the flags that decide meaning are kept, and nothing is inlined")
{
    const Build build;
    build.write("my headers/pick.h", "#define PICKED chosen");
    build.write("forced.h", "static inline void tiny(void) {}");
    build.write("more.rsp", "-I'my headers'");
    build.write(
        "main.c",
        "#include <pick.h>\nvoid PICKED(void), DEFINED(void);\nint main(void) { tiny(); PICKED(); DEFINED(); }");
    CHECK(namesIn(build.open({{"main.c", "ccache gcc -O3 -Werror -fconserve-stack -mno-such-option @more.rsp "
                                         "-Wp,-DDEFINED=given -include forced.h -c main.c"}})) ==
          Lines{"chosen", "given", "main", "tiny"});
}

TEST_CASE("a database runs nothing, loads nothing and writes nothing")
{
    const Build build;
    build.write("main.c", "int main(void) {}");
    build.write("gcc", "#!/bin/sh\ntouch ran");
    std::filesystem::permissions(build / "gcc", std::filesystem::perms::owner_all);
    const Program program =
        build.open({{"main.c", "./gcc -B. -wrapper ./gcc -fplugin=./gcc -fpass-plugin=./gcc -Xclang -load "
                               "-Xclang ./gcc -MD -MF main.d -save-temps -ftime-trace -gsplit-dwarf "
                               "--coverage -c main.c -o main.o && touch ran"}});
    CHECK(namesIn(program) == Lines{"main"});
    CHECK(std::distance(std::filesystem::directory_iterator(build.folder()), {}) == 3);
}

TEST_CASE("an entry that fails is listed with the compiler's message, and the rest loads")
{
    const Build build;
    build.write("good.c", "void good(void) {}");
    build.write("bad.c", "#include \"absent.h\"");
    const Program program =
        build.open({{"good.c", "cc -c good.c"}, {"bad.c", "cc -c bad.c"}, {"start.S", "cc -c start.S"}});
    CHECK(namesIn(program) == Lines{"good"});
    REQUIRE(program.missing.size() == 1);
    CHECK_THAT(program.missing[0].reason, mentions("'absent.h' file not found"));
    CHECK_THROWS_WITH(load({build.write("cut.json", R"([{"file": "a.c", "command": "cc)")}), mentions("cut short"));
}

TEST_CASE("a cross compiler's entry gets its target, or a stand-in for it")
{
    const auto [compiler, test] = GENERATE(table<std::string, std::string>(
        {{"arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb", "defined __thumb__"},
         {"riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32", "defined __riscv"},
         {"nios2-elf-gcc -mno-hw-div -mgpopt=global", "defined __nios2__ && !defined __i386__"}}));
    const Build build;
    const std::string file = GENERATE("main.c", "main.cpp");
    build.write(file, fmt::format(R"(_Static_assert(sizeof(void*) == 4, "");
#if {}
void right(void) {{
#ifdef __nios2__
    int status = __builtin_rdctl(0);
    __asm__ volatile("wrctl status, %z0" : : "rM"(status) : "r8");
#endif
}}
#endif)",
                                  test));
    CHECK(namesIn(build.open({{file, fmt::format("{} -c {}", compiler, file)}})) == Lines{"right"});
}

} // namespace arcscope::test
