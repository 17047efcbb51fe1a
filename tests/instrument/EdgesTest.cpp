#include "Counted.h"
#include "core/report/Flows.h"

#include <regex>

namespace arcscope::test {
namespace {

// llvm-cov and we agree on what a line's count is where it holds one statement. Those end in "//".
constexpr std::string_view source = R"(#include <csetjmp>
std::jmp_buf back;
int sum;
struct Guard { ~Guard() { ++sum; } };
void risky(int i) {
    if (i % 7 == 0) //
        throw i; //
    ++sum; //
}
int machine(int i) {
    static void* const labels[] = {&&even, &&odd};
    goto* labels[i % 2]; //
even:
    ++i; //
odd:
    return i; //
}
int main() {
    for (int i = 0; i < 100; ++i) {
        switch (i % 5) { //
        case 0:
        case 1:
            sum += 2; //
        case 2:
            sum += 3; //
            break;
        case 9:
            sum += 4; //
        }
        if (i > 10 && i % 3 == 0) //
            continue; //
        try {
            Guard guard;
            risky(i); //
            risky(i + 1);
        } catch (int) {
            sum += machine(i); //
        }
    }
    return 0; //
}
)";

} // namespace

TEST_CASE("edge counts are conserved, and lines agree with llvm-cov")
{
    const Counted workspace;
    const Program program = workspace.result("main.cpp", source, {GENERATE("-O0", "-O2"), "--arcscope-edges"});

    std::map<std::uint32_t, std::uint64_t> lines;
    for (const auto& [node, flow] : program.runs.at(0).controlFlow->functions) {
        IdVector<BasicBlockId, std::uint64_t> in(flow.blocks.size());
        IdVector<BasicBlockId, std::optional<std::uint64_t>> out(flow.blocks.size());
        in.front() = program.counts.of(node)->value;
        for (const FlowEdge& edge : flow.edges) {
            REQUIRE((edge.count && edge.count->basis != Basis::Estimated));
            in[edge.to] += edge.count->value;
            out[edge.from] = out[edge.from].value_or(0) + edge.count->value;
        }
        for (const BasicBlockId block : flow.blocks.ids()) {
            CHECK(flow.blocks[block].count->value == in[block]);
            CHECK(out[block].value_or(in[block]) == in[block]);
        }
        for (const auto& [line, count] : lineCountsOf(flow))
            lines[line.line] = count.value;
    }

    workspace.run(
        {llvmTool("clang++"), "-fprofile-instr-generate=cov.profraw", "-fcoverage-mapping", "main.cpp", "-o", "cov"});
    workspace.run({"./cov"});
    workspace.run({llvmTool("llvm-profdata"), "merge", "cov.profraw", "-o", "cov.profdata"});
    const std::string shown = workspace.run({llvmTool("llvm-cov"), "show", "cov", "-instr-profile=cov.profdata"});
    const std::regex row(R"( *(\d+)\| *(\d+)\|.* //\n)");
    int compared = 0;
    for (std::sregex_iterator match(shown.begin(), shown.end(), row), end; match != end; ++match, ++compared) {
        CAPTURE(match->str());
        CHECK(lines.at(std::stoul(match->str(1))) == std::stoul(match->str(2)));
    }
    CHECK(compared == 15);
}

TEST_CASE("edges stay exact where blocks are left by longjmp and exit, and entered by fork")
{
    const Program program = Counted().result("main.c", R"(#include <setjmp.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
jmp_buf back;
int n;
void jump(void) { if (++n < 4) longjmp(back, 1); }
int main(void) {
    if (setjmp(back))
        n += 0;
    jump();
    if (fork())
        wait(0);
    if (n)
        exit(0);
    return 1;
})",
                                             {"-O2", "--arcscope-edges"});
    const std::array runs{&program.runs.at(0), &program.runs.at(1)};
    std::map<std::uint32_t, std::string> lines;
    for (const auto& [line, count] : lineCountsOf(*flowOf(runs, nodeNamed(program.graph, "main"))))
        lines[line.line] = textOf(count);
    CHECK(Lines{lines[10], lines[11], lines[13], lines[15], lines[16]} == Lines{"3", "4", "1", "2", "0"});
}

} // namespace arcscope::test
