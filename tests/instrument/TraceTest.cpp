#include "core/graph/Trace.h"
#include "Counted.h"

#include <regex>

namespace arcscope::test {
namespace {

constexpr std::string_view source = R"(namespace geo {
struct Ray { int depth; float at[2]; };
unsigned walk(Ray* ray, int steps, bool fail) {
    if (fail) throw 1;
    double half = steps / 2.0;
    ray->at[1] = half;
    ray->depth = -steps;
    return steps > 0 ? walk(ray, steps - 1, false) : 4000000000U;
}
}
int main() {
    geo::Ray ray;
    try { walk(&ray, 0, true); } catch (int) {}
    for (int i = 0; i < ROUNDS; ++i) walk(&ray, 1, false);
})";

Lines recordsOf(const Program& program)
{
    const Trace& trace = *program.runs.at(0).trace;
    Lines lines;
    for (const TraceRecord& record : trace.records) {
        std::string& line = lines.emplace_back(record.depth, '>');
        const std::uint64_t* bits = trace.valuesOf(record).data();
        for (const TracedVariable& variable : trace.points[record.point].variables)
            line += fmt::format(" {}={}", variable.name, textOf(variable.type, *bits++));
        line = std::regex_replace(line, std::regex("0x[0-9a-f]+"), "P");
    }
    return lines;
}

} // namespace

TEST_CASE("exits record arguments and results, at their depth")
{
    const Counted workspace;
    const Program program =
        workspace.result("main.cpp", source,
                         {GENERATE("-O0", "-O2"), "-DROUNDS=1", "--arcscope-trace=wa*", "--arcscope-trace-at=exits"});
    CHECK(recordsOf(program) ==
          Lines{"> ray=P steps=0 fail=false return=4000000000", " ray=P steps=1 fail=false return=4000000000"});
    CHECK_THAT(workspace.run({"arcscope", "report", "trace", workspace.profiles().at(0)}), mentions("\n  geo::walk("));
}

TEST_CASE("blocks record what they computed, under the source's names")
{
    const Lines records = recordsOf(Counted().result(
        "main.cpp", source, {"-O2", "-DROUNDS=1", "--arcscope-trace=geo::walk", "--arcscope-trace-at=blocks"}));
    CHECK(std::ranges::count(records, " half=0.5 ray->at[]=0.5 ray->depth=-1") == 1);
    CHECK(std::ranges::count(records, " geo::walk()=4000000000") == 1);
}

TEST_CASE("a full buffer keeps the latest records, and counts the rest")
{
    const Counted workspace;
    workspace.build("main.cpp", source, {"-DROUNDS=500", "--arcscope-trace=walk", "--arcscope-trace-at=exits"});
    workspace.start({"ARCSCOPE_TRACE_KB=1"});
    const Program program = load(workspace.profiles());
    const Trace& trace = *program.runs.at(0).trace;
    CHECK(trace.records.size() == 16);
    CHECK(trace.dropped == 1000 - 16);
    CHECK_THAT(recordsOf(program).back(), mentions("steps=1"));
}

} // namespace arcscope::test
