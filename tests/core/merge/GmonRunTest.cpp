#include "core/load/Load.h"
#include "core/names/ShortName.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Workspace.h"

#include <fmt/core.h>

namespace arcscope::test {
namespace {

/// Sources with their bitcode, built with -pg and run.
class Profiled {
public:
    using Source = std::pair<std::string, std::string_view>;

    Profiled(const std::vector<Source>& sources, Lines command)
    {
        for (const auto& [name, text] : sources) {
            bitcode.push_back(workspace.bitcode(name, text));
            command.push_back(name);
        }
        command.insert(command.end(), {"-pg", "-o", "program"});
        workspace.run(command);
        workspace.run({(workspace / "program").string()});
        program = loadWith({"program", "gmon.out"});
    }

    Program loadWith(const Lines& names) const
    {
        std::vector<std::filesystem::path> inputs = bitcode;
        for (const std::string& name : names)
            inputs.push_back(workspace / name);
        return load(inputs);
    }

    std::string count(std::string_view name) const { return entriesOf(program, name); }
    Lines callers(std::string_view name) const { return callersOf(program, name); }

    Workspace workspace;
    std::vector<std::filesystem::path> bitcode;
    Program program;
};

constexpr std::string_view plain = R"(#include <stdlib.h>
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
void idle(void) {}
int key(const void *p) { return *(const int *)p; }
int order(const void *a, const void *b) { return key(a) - key(b); }
int main(void) { int v[] = {2, 1}; qsort(v, 2, sizeof *v, order); return fib(10) - 55; }
)";

} // namespace

TEST_CASE("gmon.out gives exact counts, and leaves unknown what libc called")
{
    const Profiled run({{"main.c", plain}}, GENERATE(Lines{"gcc", "-g"}, Lines{"gcc", "-no-pie"},
                                                     Lines{"gcc", "-mfentry"}, Lines{"clang-22", "-g"}));
    CHECK(run.callers("fib") == Lines{"fib 176", "main 1"});
    CHECK(run.callers("main") == Lines{"- 1"});
    CHECK(run.count("idle") == "0");
    CHECK(run.count("order") == "?");
    CHECK(run.count("qsort") == "?");
    CHECK(run.callers("key") == Lines{"order 2"});
    CHECK(run.program.runs.at(0).matchedRecords == run.program.runs.at(0).records);
}

TEST_CASE("a callback from a static libc comes from the function that it was handed to")
{
    const Profiled run({{"main.c", plain}}, {"gcc", "-static"});
    CHECK(run.callers("order") == Lines{"qsort 1"});
    CHECK(run.callers("main") == Lines{"- 1"});
}

TEST_CASE("static functions of one name stay apart, even in files of one name")
{
    const Profiled run(
        {{"a/util.c", "static void step(void) {}\nvoid a(void) { step(); }"},
         {"b/util.c", "static void step(void) {}\nvoid b(void) { step(); step(); }"},
         {"main.c", "void a(void), b(void);\nstatic void step(void) {}\nint main(void) { a(); b(); step(); }"}},
        {"gcc", "-g"});
    CHECK(run.callers("step") == Lines{"a 1", "b 2", "main 1"});
}

TEST_CASE("thunks and destructor variants count once, while true recursion stays")
{
    const Profiled run({{"main.cpp", R"(
struct Left { virtual ~Left() {} virtual int left() { return 1; } };
struct Right { virtual ~Right() {} virtual int right() = 0; };
struct Both : Left, Right { Right *next = nullptr; ~Both() override { delete next; } int right() override { return 0; } };
int ask(Right *r) { return r->right() + r->right(); }
int main() {
    Both *first = new Both;
    first->next = new Both;
    Right *r = first;
    auto twice = [&] { return ask(r); };
    int result = twice();
    delete r;
    return result;
})"}},
                       {GENERATE("g++", "clang++-22"), "-g"});
    CHECK(run.callers("Both::right") == Lines{"ask 2"});
    CHECK(run.callers("Both::~Both") == Lines{"Both::~Both 1", "main 1"});
    CHECK(run.count("Right::right") == "2");
    REQUIRE(run.callers("ask").size() == 1);
    CHECK(run.callers("ask").front().ends_with("operator() 1"));
}

TEST_CASE("optimised code gives tail calls, clones and inlined calls back to their functions")
{
    const Profiled run({{"main.c", R"(
#define KEEP __attribute__((noinline))
volatile int sink;
KEEP void leaf(void) { sink++; }
KEEP void tail(void) { sink++; leaf(); }
KEEP static void scaled(int by, int unused) { sink += by; }
KEEP void deep(void) { sink--; }
static void gone(void) { deep(); sink++; }
void both(void) { sink += 2; }
void (*volatile pointer)(void) = both;
int main(void) {
    for (volatile int i = 0; i < 5; i++) { tail(); scaled(3, i); gone(); both(); pointer(); }
    return 0;
})"}},
                       GENERATE(Lines{"gcc", "-O2", "-g"}, Lines{"gcc", "-O2"}, Lines{"clang-22", "-O2", "-g"}));
    CHECK(run.callers("leaf") == Lines{"tail 5"});
    CHECK(run.callers("scaled") == Lines{"main 5"});
    CHECK(run.callers("deep") == Lines{"gone 5"});
    CHECK(run.count("gone") == "?");
    CHECK(run.count("both") == "~5");
}

TEST_CASE("no count of a program that starts threads is called exact")
{
    const Profiled run({{"main.c", R"(#include <pthread.h>
void step(void) {}
void *work(void *unused) { step(); return unused; }
int main(void) { pthread_t t; pthread_create(&t, 0, work, 0); return pthread_join(t, 0); })"}},
                       {"gcc", "-pthread"});
    CHECK(run.count("step") == "~1");
    CHECK(run.count("work") == "?");
    CHECK_THAT(run.program.warnings.at(0), mentions("threads"));
}

TEST_CASE("samples give self time, which callers include")
{
    const Profiled run({{"main.c", R"(#include <time.h>
void spin(void) { while (clock() < CLOCKS_PER_SEC / 5) for (volatile int i = 0; i < 1000000; i++); }
int main(void) { spin(); })"}},
                       {"gcc"});
    const Counts& counts = run.program.counts;
    const Time spin = counts.selfTime(nodeNamed(run.program.graph, "spin")).value();
    const Time whole = counts.inclusiveTime(nodeNamed(run.program.graph, "main")).value();
    CHECK(spin.amount > 0);
    CHECK(whole.amount >= spin.amount);
    CHECK(whole.basis == Basis::Estimated);
}

TEST_CASE("profiles find their executable, add up, and are refused when they do not belong")
{
    Profiled run({{"main.c", plain}}, {"gcc", "-g"});
    const Workspace& folder = run.workspace;
    const std::string profile = folder.read("gmon.out");
    const Profiled other({{"main.c", "void x(void) {}\nvoid y(void) { x(); x(); }\nint main(void) { y(); }"}}, {"gcc"});
    const std::string otherProgram = (other.workspace / "program").string();
    const std::string otherProfile = (other.workspace / "gmon.out").string();

    CHECK(run.loadWith({"gmon.out"}).counts.nodes == run.program.counts.nodes);
    CHECK(run.loadWith({otherProgram, "gmon.out", "program"}).counts.nodes == run.program.counts.nodes);

    folder.write("away/gmon.out", profile);
    folder.write("cut.out", profile.substr(0, profile.size() - 3));
    folder.run({"strip", "program", "-o", "stripped"});
    CHECK_THROWS_WITH(run.loadWith({"away/gmon.out"}), mentions("Add the program that was built with -pg"));
    CHECK_THROWS_WITH(run.loadWith({"cut.out", "program"}), mentions("cut.out: the profile is truncated"));
    CHECK_THROWS_WITH(run.loadWith({"gmon.out", "stripped"}), mentions("stripped: it has no symbols"));
    CHECK_THROWS_WITH(run.loadWith({"gmon.out", otherProgram}), mentions("does not belong to"));
    CHECK_THROWS_WITH(run.loadWith({otherProfile, otherProgram}), mentions("a profile of another program"));

    folder.run({"gprof", "-s", "program", "gmon.out", "gmon.out"});
    run.program = run.loadWith({"gmon.sum", "gmon.out", "program"});
    CHECK(run.program.runs.size() == 2);
    CHECK(run.callers("fib") == Lines{"fib 528", "main 3"});

    run.bitcode.clear();
    run.program = run.loadWith({"gmon.out", "program"});
    CHECK(run.callers("fib") == Lines{"fib 176", "main 1"});
    CHECK(run.count("idle") == "0");
}

} // namespace arcscope::test
