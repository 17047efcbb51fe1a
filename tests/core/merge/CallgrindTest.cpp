#include "core/load/Load.h"
#include "core/support/Error.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Workspace.h"

namespace arcscope::test {
namespace {

constexpr std::string_view source = R"(#include <vector>
struct Shape { virtual ~Shape() {} virtual int area() const = 0; };
struct Square : Shape { int area() const override { return 4; } };
template <class T> T first(const std::vector<std::vector<T>>& rows) { return rows[0][0]; }
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
int tiny(int n) { return n + 1; }
void idle() {}
int main(int count, char**) {
    Shape* volatile shape = new Square;
    int sum = shape->area() + first<int>({{1}}) + fib(9 + count) + tiny(count);
    if (count > 5) idle();
    delete shape;
    return sum - 62;
})";

Program profiled(const Workspace& workspace, const std::string& level)
{
    const auto bitcode = workspace.bitcode("main.cpp", source);
    workspace.run({"g++", level, "main.cpp", "-o", "program"});
    workspace.run({"valgrind", "--tool=callgrind", "--callgrind-out-file=out", "./program"});
    return load({bitcode, workspace / "out"});
}

} // namespace

TEST_CASE("a callgrind run gives exact arcs and costs, by demangled names")
{
    const Program program = profiled(Workspace(), "-O0");
    CHECK(callersOf(program, "fib") == Lines{"fib 176", "main 1"});
    CHECK(callersOf(program, "first") == Lines{"main 1"});
    CHECK(callersOf(program, "Square::~Square") == Lines{"main 1"});
    CHECK(entriesOf(program, "Shape::area") == "1");
    CHECK(entriesOf(program, "idle") == "0");
    const NodeId fib = nodeNamed(program.graph, "fib");
    CHECK(program.counts.timeUnit == "instructions");
    CHECK(program.counts.selfTime(fib)->amount > 177);
    CHECK(program.counts.inclusiveTime(fib) == program.counts.selfTime(fib));
}

TEST_CASE("a function that callgrind cannot see, because it was inlined, is unknown")
{
    CHECK(entriesOf(profiled(Workspace(), "-O2"), "tiny") == "?");
}

TEST_CASE("compressed names, relative positions and parts are read")
{
    const Workspace workspace;
    const std::string part =
        "positions: instr line\r\nevents: Cycles Misses\r\nfl=(1) a.c\r\nfn=(1) main\r\n0x10 3 5 1\r\n"
        "cfi=(2) b.c\r\ncfn=(2) work\r\ncalls=2 0x40 9\r\n+4 * 30\r\nfl=(2)\r\nfn=(2)\r\n+44 +6 30\r\n";
    const Program program = load({workspace.write("parts", "# callgrind format\r\n" + part + part)});
    CHECK(callersOf(program, "work") == Lines{"main 4"});
    CHECK(program.counts.inclusiveTime(nodeNamed(program.graph, "main"))->amount == 70);
    CHECK(program.graph.nodes[nodeNamed(program.graph, "work")].position->line == 9);
    CHECK_THROWS_WITH(load({workspace.write("cut", part.substr(0, part.find("+4 *")))}), mentions("middle of a call"));
}

} // namespace arcscope::test
