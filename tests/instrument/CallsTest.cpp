#include "Counted.h"

#include <random>
#include <set>
#include <sstream>

namespace arcscope::test {

TEST_CASE("arcs are those of the source at each level of optimisation")
{
    const Lines flags =
        GENERATE(Lines{"-O0"}, Lines{"-O2"}, Lines{"-O3", "-fPIC"}, Lines{"-O2", "-flto=thin", "-fuse-ld=lld"},
                 Lines{"-Os", "-static"}, Lines{"-O1", "-fsanitize=address,undefined"});
    CAPTURE(flags);
    const Program program = Counted().result("main.cpp", R"(#include <csetjmp>
#include <cstdlib>
#include <cstring>
#include <vector>
struct Left { virtual ~Left() {} virtual int left() { return 1; } };
struct Right { virtual ~Right() {} virtual int right() = 0; };
struct Both : Left, Right { int right() override { return 2; } };
struct Plain : Both {};
std::jmp_buf back;
static int twice(int x) { return 2 * x; }
static int odd(int x) { return x + 1; }
__attribute__((const, noinline)) int pure(int x) { return x; }
void leave(int i) { if (i % 3 == 0) throw i; if (i % 3 == 1) std::longjmp(back, 1); }
void after() {}
int (*volatile compare)(const char*, const char*) = std::strcmp;
int main(int count, char**) {
    std::vector<int> numbers(1000 * count, 1);
    int sum = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) sum += twice(numbers[i]) + (i % 4 ? 0 : odd(0));
    for (volatile int i = 0; i < 9; i = i + 1) {
        try { if (!setjmp(back)) { leave(i); after(); } } catch (int) {}
    }
    Right* volatile object = new Plain;
    sum += object->right() + pure(0) + pure(0) + compare("a", "a");
    delete object;
    std::exit(sum - 2252);
    after();
})",
                                             flags);
    CHECK(callersOf(program, "twice") == Lines{"main 1000"});
    CHECK(callersOf(program, "odd") == Lines{"main 250"});
    CHECK(callersOf(program, "after") == Lines{"main 3"});
    CHECK(callersOf(program, "pure") == Lines{"main 2"});
    CHECK(callersOf(program, "strcmp") == Lines{"main 1"});
    CHECK(callersOf(program, "main") == Lines{"- 1"});
    CHECK(callersOf(program, "Both::right") == Lines{"main 1"});
    CHECK(callersOf(program, "Plain::~Plain") == Lines{"main 1"});
    CHECK(callersOf(program, "Both::~Both") == Lines{"Plain::~Plain 1"});
    CHECK(entriesOf(program, "Right::right") == "1");
    CHECK(entriesOf(program, "Plain::~Plain") == "1");
    CHECK(entriesOf(program, "Left::left") == "0");
}

TEST_CASE("a site has no limit on its targets, and a count none at 32 bits")
{
    std::string source = "static long sum;\nstatic void step(void) { ++sum; }\n";
    std::string table;
    for (int i = 0; i < 600; ++i) {
        source += fmt::format("static void f{}(void) {{}}\n", i);
        table += fmt::format("f{},", i);
    }
    source += "void (*volatile table[])(void) = {" + table + R"(};
int main(void) {
    for (int i = 0; i < 600; ++i) for (int n = 0; n <= i; ++n) table[i]();
    for (long i = 0; i < 5000000000; ++i) step();
    return sum == 0;
})";
    const Program program = Counted().result("main.c", source, {"-O2"});
    for (int i = 0; i < 600; ++i)
        REQUIRE(callersOf(program, fmt::format("f{}", i)) == Lines{fmt::format("main {}", i + 1)});
    CHECK(entriesOf(program, "step") == "5000000000");
}

TEST_CASE("in random programs, each arc is what the program itself counted")
{
    const unsigned seed = GENERATE(range(0U, 4U));
    std::mt19937 random(seed);
    constexpr unsigned size = 14;
    std::string source =
        "#include <setjmp.h>\n#include <stdio.h>\njmp_buf back;\nlong seen[14][14];\nunsigned state = 1;\n";
    for (unsigned callee = 0; callee < size; ++callee)
        source += fmt::format("{} void f{}(int depth);\n", random() % 3 ? "static" : "", callee);
    for (unsigned caller = 0; caller < size; ++caller) {
        source += fmt::format("void f{}(int depth) {{ state = state * 69069 + 1; if (depth > 5) return;\n", caller);
        for (unsigned statement = random() % 4; statement-- > 0;) {
            const unsigned callee = random() % size;
            constexpr std::array guards{"", "if (state & 256)", "for (int i = state >> 30; i > 0; --i)",
                                        "if (state % 61 == 0) longjmp(back, 1); else"};
            source += fmt::format(
                random() % 4 ? fmt::runtime("{} {{ ++seen[{}][{}]; f{}(depth + 1); }}\n")
                             : fmt::runtime("{} {{ ++seen[{}][{}]; void (*volatile p)(int) = f{}; p(depth + 1); }}\n"),
                guards.at(random() % guards.size()), caller, callee, callee);
        }
        source += "}\n";
    }
    source += "int main(void) { for (volatile int i = 0; i < 50; ++i) if (!setjmp(back)) {";
    for (unsigned callee = 0; callee < size; ++callee)
        source += fmt::format(" f{}(0);", callee);
    source += R"( }
    for (int b = 0; b < 14; ++b) for (int a = 0; a < 14; ++a) if (seen[a][b]) printf("f%d <- f%d %ld\n", b, a, seen[a][b]);
})";
    const Counted workspace;
    workspace.build("main.c", source, {"-O2"});
    std::istringstream told(workspace.run({"./program"}));
    const Program program = load(workspace.profiles());
    std::set<std::string> wanted;
    std::set<std::string> found;
    for (std::string line; std::getline(told, line);)
        wanted.insert(line);
    for (unsigned callee = 0; callee < size; ++callee) {
        for (const std::string& arc : callersOf(program, fmt::format("f{}", callee))) {
            if (!arc.starts_with("main"))
                found.insert(fmt::format("f{} <- {}", callee, arc));
        }
    }
    CAPTURE(seed);
    CHECK(!wanted.empty());
    CHECK(found == wanted);
}

TEST_CASE("calls of one function from two lines are told apart")
{
    const Program program =
        Counted().result("main.c", "void f(void) {}\nint main(void) {\nf();\nfor (int i = 0; i < 4; ++i) f();\n}");
    const EdgeId edge = program.graph.edgesFrom(nodeNamed(program.graph, "main")).front();
    Lines counts;
    for (const CallSite& site : program.graph.edges[edge].sites)
        counts.push_back(textOf(program.counts.at(program.graph, edge, *site.position)));
    CHECK(counts == Lines{"1", "4"});
}

} // namespace arcscope::test
