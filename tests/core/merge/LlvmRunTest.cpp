#include "core/load/Load.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Workspace.h"

#include <random>

#include <regex>

namespace arcscope::test {
namespace {

constexpr std::string_view source = R"(#include <setjmp.h>
#include <stdlib.h>
jmp_buf back;
static void leaf(void) {}
void once(void) { leaf(); }
void idle(void) { leaf(); }
void after(void) {}
void first(void) {}
void second(void) {}
void (*table[])(void) = {first, second};
void mayJump(int i) { if (i % 4 == 0) longjmp(back, 1); }
void risky(int i) { mayJump(i); after(); }
void loop(int n) { for (int i = 0; i < n; ++i) { if (i % 2) leaf(); table[i % 3 == 0](); } }
int main(void) {
    once();
    for (int i = 0; i < 7; ++i) loop(6);
    for (volatile int i = 0; i < 8; ++i) if (!setjmp(back)) risky(i);
})";

struct Profiled : Workspace {
    explicit Profiled(Lines command, std::string_view text = source)
    {
        write("main.c", text);
        command.insert(command.end(), {"-g", "main.c", "-o", "program"});
        run(command);
        run({"./program"}, {"LLVM_PROFILE_FILE=run"});
    }

    Program with(const Lines& flags, const std::string& profile = "run", std::string_view text = source) const
    {
        return load({bitcode("main.c", text, flags), folder() / profile});
    }
};

const std::string clang = llvmTool("clang");

void checkArcs(const Program& program)
{
    CHECK(callersOf(program, "leaf") == Lines{"loop 21", "once 1"});
    CHECK(callersOf(program, "loop") == Lines{"main 7"});
    CHECK(callersOf(program, "after") == Lines{"risky 6"});
    CHECK(entriesOf(program, "idle") == "0");
    CHECK(entriesOf(program, "second") == "14");
}

} // namespace

TEST_CASE("arcs follow from LLVM's counters, even past a longjmp")
{
    const std::string flag = GENERATE("-fprofile-instr-generate", "-fprofile-generate");
    const Profiled profiled({clang, flag});
    checkArcs(profiled.with({"-g", flag}));
    checkArcs(profiled.with({"-g"}));
    for (const char* form : {"--binary", "--text"}) {
        profiled.run({llvmTool("llvm-profdata"), "merge", form, "run", "-o", "merged"});
        const Program program = profiled.with({"-g", flag}, "merged");
        checkArcs(program);
        CHECK(callersOf(program, "second") == Lines{flag == "-fprofile-generate" ? "loop 14" : "loop ~14"});
    }
}

TEST_CASE("the places of counters are cached, apart for each kind of profile")
{
    const Workspace workspace;
    const std::string bitcode = workspace.bitcode("main.c", source);
    const auto entries = [&] {
        return std::ranges::distance(std::filesystem::directory_iterator(workspace / "cache"));
    };
    const Lines cache{"ARCSCOPE_CACHE=" + (workspace / "cache").string()};
    workspace.run({"arcscope", "report", "summary", bitcode}, cache);
    for (const char* flag : {"-fprofile-instr-generate", "-fprofile-generate"}) {
        const Profiled profiled({clang, flag});
        const Lines command{"arcscope", "export", bitcode, profiled / "run", "--format", "json", "-o", "-"};
        const std::string fresh = workspace.run(command);
        const auto before = entries();
        CHECK(workspace.run(command, cache) == fresh);
        CHECK(workspace.run(command, cache) == fresh);
        CHECK(entries() == before + 1);
    }
}

TEST_CASE("a text profile may have spaces and carriage returns at the ends of its lines")
{
    const Profiled profiled({clang, "-fprofile-generate"});
    const std::string text = profiled.run({llvmTool("llvm-profdata"), "merge", "--text", "run", "-o", "-"});
    profiled.write("edited", std::regex_replace(text, std::regex("\n"), "  \r\n"));
    checkArcs(profiled.with({"-g", "-fprofile-generate"}, "edited"));
}

TEST_CASE("a raw profile of an older clang opens with its bitcode")
{
    const Profiled profiled({"clang-14", "-fprofile-instr-generate"});
    profiled.run({"clang-14", "-g", "-fprofile-instr-generate", "-c", "-emit-llvm", "main.c"});
    checkArcs(load({profiled / "main.bc", profiled / "run"}));
}

TEST_CASE("without bitcode, counter 0 is the entry only where the profile says so")
{
    CHECK(entriesOf(load({Profiled({clang, "-fprofile-instr-generate"}) / "run"}), "loop") == "7");
    CHECK(entriesOf(load({Profiled({clang, "-fprofile-generate", "-mllvm", "-pgo-instrument-entry"}) / "run"}),
                    "loop") == "7");
    const Program program = load({Profiled({clang, "-fprofile-generate"}) / "run"});
    CHECK(entriesOf(program, "loop") == "?");
    CHECK(callersOf(program, "second") == Lines{"loop 14"});
    CHECK_THAT(program.warnings.at(0), mentions("bitcode"));
}

TEST_CASE("what was inlined before it was counted is never said not to have run")
{
    const Program program = Profiled({clang, "-O2", "-fprofile-generate"}).with({"-g"});
    for (const char* name : {"leaf", "once", "after"})
        CHECK(!isExact(program.counts.of(nodeNamed(program.graph, name))));
}

TEST_CASE("a function that changed is stale, and another program's profile is refused")
{
    const Profiled profiled({clang, "-fprofile-instr-generate"});
    std::string changed(source);
    changed.replace(changed.find("if (i % 2) leaf();"), 10, "");
    const Program program = profiled.with({"-g", "-fprofile-instr-generate"}, "run", changed);
    CHECK(program.counts.stale == std::vector{nodeNamed(program.graph, "loop")});
    CHECK(entriesOf(program, "leaf") == "22");
    CHECK(program.runs.at(0).matchedRecords == program.runs.at(0).records - 1);
    CHECK_THROWS_WITH(profiled.with({"-g"}, "run", "void other(void) {}\nint main(void) { other(); }"),
                      mentions("another program"));
}

TEST_CASE("bitcode built with -fprofile-use carries its counts")
{
    const Profiled profiled({clang, "-fprofile-generate"});
    profiled.run({llvmTool("llvm-profdata"), "merge", "run", "-o", "run.profdata"});
    const Program program = load({profiled.bitcode("main.c", source, {"-g", "-fprofile-use=run.profdata"})});
    CHECK(entriesOf(program, "loop") == "7");
    CHECK(callersOf(program, "leaf") == Lines{"loop 21", "once 1"});
}

TEST_CASE("runs add up, and compare with a baseline")
{
    const Workspace workspace;
    const auto one = workspace.write("one", "f\r\n1\r\n1\r\n18446744073709551615\r\n\r\ng\r\n1\r\n1\r\n2\r\n");
    const auto two = workspace.write("two", "f\n1\n1\n5\n\ng\n1\n1\n3\n");
    CHECK(entriesOf(load({one, two}), "g") == "5");
    CHECK(entriesOf(load({one, two}), "f") == "~18446744073709551615");
    CHECK_THAT(workspace.run({"arcscope", "report", "changes", "two", "--baseline", "one"}), mentions("+1"));
}

TEST_CASE("llvmprof.out gives the counts of the module that it was made from")
{
    const Workspace workspace;
    const auto module = workspace.write("whole.ll", R"(define void @f() { ret void }
define i32 @main(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %a, label %b
a:
  call void @f()
  br label %b
b:
  ret i32 0
})");
    constexpr std::uint32_t none = UINT32_MAX;
    const auto packet =
        GENERATE(std::vector<std::uint32_t>{4, 5, 3, 5, 3, 2, 3}, std::vector<std::uint32_t>{4, 3, 3, 2, 3},
                 std::vector<std::uint32_t>{7, 7, none, 3, none, none, 2, 3, none});
    std::vector<std::uint32_t> words{1, 3, 0x206261};
    words.insert(words.end(), packet.begin(), packet.end());
    std::string run(reinterpret_cast<const char*>(words.data()), 4 * words.size());
    const Program program = load({module, workspace.write("llvmprof.out", run + run)});
    CHECK(callersOf(program, "f") == Lines{"main 6"});
    CHECK(entriesOf(program, "main") == "10");
    CHECK_THROWS_WITH(load({workspace.write("other.ll", "define void @f() { ret void }"), workspace / "llvmprof.out"}),
                      mentions("another program"));
}

TEST_CASE("a damaged raw profile is refused by name, or read")
{
    const Profiled profiled({clang, "-fprofile-generate"});
    const std::string whole = profiled.read("run");
    std::mt19937 random(5);
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        std::string damaged = whole.substr(0, round % 3 == 0 ? 9 + random() % (whole.size() - 9) : whole.size());
        damaged[8 + random() % (damaged.size() - 8)] = static_cast<char>(random());
        try {
            load({profiled.write("bad", damaged)});
        } catch (const Error& error) {
            CHECK_THAT(error.what(), mentions("bad: "));
            ++refused;
        }
    }
    CHECK(refused > 80);
}

} // namespace arcscope::test
