#include "Counted.h"
#include "core/graph/ControlFlow.h"
#include "core/graph/Trace.h"
#include "core/support/Files.h"

#include <random>

// data/v1 holds an object and a profile in version 1 of their formats. They are never made again.

namespace arcscope::test {

TEST_CASE("an instrumented module and its profile of version 1 open whole")
{
    const Program program = load({testFile("instrument/data/v1/sample.o"), testFile("instrument/data/v1/sample.arcs")});
    CHECK(callersOf(program, "Square::area") == Lines{"total 3"});
    CHECK(callersOf(program, "total") == Lines{"main 1"});
    CHECK(entriesOf(program, "Shape::area") == "3");
    CHECK(entriesOf(program, "Circle::area") == "0");
    CHECK(program.runs.at(0).controlFlow->functions.at(nodeNamed(program.graph, "total")).blocks.size() == 5);
    CHECK(program.runs.at(0).trace->values.back() == 12);
}

TEST_CASE("a profile that is cut short or changed anywhere is refused")
{
    const Workspace workspace;
    const std::string whole(FileContent(testFile("instrument/data/v1/sample.arcs")).bytes());
    std::mt19937 random(4);
    for (int round = 0; round < 60; ++round) {
        std::string damaged = whole;
        const std::size_t at = random() % whole.size();
        if (round % 2 == 0)
            damaged.resize(at);
        else
            damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
        CHECK_THROWS_WITH(load({testFile("instrument/data/v1/sample.o"), workspace.write("bad.arcs", damaged)}),
                          mentions("bad.arcs"));
    }
}

} // namespace arcscope::test
