#include "core/graph/StackDepths.h"
#include "core/load/Load.h"
#include "core/names/ShortName.h"
#include "core/profile/Capture.h"
#include "core/support/Error.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Workspace.h"

#include <regex>

// data/v1 holds the example firmware at -O2, and what one run of it gave out in version 1 of the formats.

#include <random>

namespace arcscope::test {
namespace {

std::filesystem::path sample(const std::string& name)
{
    return testFile("nios2/data/v1/" + name);
}

std::string bytesOf(const std::string& name)
{
    return std::string(FileContent(sample(name)).bytes());
}

Program with(std::string_view profile)
{
    const Workspace workspace;
    return load({sample("firmware.elf"), workspace.write("capture", profile)});
}

Lines edgesFrom(const Program& program, std::string_view name)
{
    Lines lines;
    for (const EdgeId id : program.graph.edgesFrom(nodeNamed(program.graph, name))) {
        const Edge& edge = program.graph.edges[id];
        lines.push_back(std::string(edge.kind == EdgeKind::Calls ? nameOf(edge.dispatch) : nameOf(edge.kind)) + ' ' +
                        bareName(program.graph.nodes[edge.to].qualifiedName));
    }
    return lines;
}

} // namespace

TEST_CASE("each way out of the target gives the same exact counts")
{
    const Program program = with(bytesOf(GENERATE("gmon.out", "uart.log", "ram.bin")));
    CHECK(callersOf(program, "smooth") == Lines{"main 20000", "smooth 120000"});
    CHECK(callersOf(program, "thermocouple_read") == Lines{"sensor_read 40000"});
    CHECK(entriesOf(program, "control::Regulator::power") == "20000");
    CHECK(entriesOf(program, "control::OnOff::power") == "5000");
    CHECK(program.counts.selfTime(nodeNamed(program.graph, "smooth"))->amount > 0);
}

TEST_CASE("firmware whose debug information is damaged still gives its calls")
{
    const Workspace workspace;
    workspace.write("nothing", std::string(1, '\0'));
    workspace.run(
        {"llvm-objcopy-22", "--update-section", ".debug_abbrev=nothing", sample("firmware.elf"), "damaged.elf"});
    CHECK(edgesFrom(load({workspace / "damaged.elf"}), "thermistor_read") == Lines{"direct clamp"});
}

TEST_CASE("debug information on which LLVM crashes is refused by name")
{
    const Workspace workspace;
    workspace.run({"llvm-objcopy-22", "--dump-section", ".debug_line=lines", sample("firmware.elf"), "copy.elf"});
    std::mt19937 random(1);
    std::size_t refusals = 0;
    for (int round = 0; round < 40; ++round) {
        std::string lines = workspace.read("lines");
        for (int bytes = 0; bytes < 100; ++bytes)
            lines[random() % lines.size()] = static_cast<char>(random());
        workspace.write("noise", lines);
        workspace.run({"llvm-objcopy-22", "--update-section", ".debug_line=noise", "copy.elf", "damaged.elf"});
        try {
            const Program program = load({workspace / "damaged.elf"});
            CHECK(edgesFrom(program, "thermistor_read") == Lines{"direct clamp"});
        } catch (const Error& error) {
            CHECK_THAT(error.what(), mentions("damaged.elf: its debug information is damaged"));
            ++refusals;
        }
    }
    CHECK(refusals > 0);
}

TEST_CASE("the ELF file alone gives calls, classes and stack depths")
{
    const Program program = load({sample("firmware.elf")});
    CHECK(edgesFrom(program, "thermistor_read") == Lines{"direct clamp"});
    CHECK_THAT(edgesFrom(program, "sensor_read").at(0), mentions("indirect"));
    CHECK(std::ranges::count(edgesFrom(program, "regulate"), "virtual control::Regulator::power") == 1);
    CHECK(edgesFrom(program, "control::Regulator::power") ==
          Lines{"implements control::OnOff::power", "implements control::Proportional::power"});

    const auto frameOf = [&](std::string_view name) {
        return *program.stackDepths->of(nodeNamed(program.graph, name));
    };
    CHECK(frameOf("exception").size == 72);
    CHECK(frameOf("exception").depth == 72 + frameOf("on_interrupt").depth);
    CHECK(!frameOf("clamp").doubts.any());
    CHECK(frameOf("main").doubts.recursion == nodeNamed(program.graph, "smooth"));
    CHECK(frameOf("on_interrupt").doubts.unresolvedCall.has_value());
}

TEST_CASE("bitcode of the same sources names the slots, and resolves the stack")
{
    const Workspace workspace;
    const std::filesystem::path source = testFile("../resources/firmware/drivers.c");
    const auto database =
        workspace.write("compile_commands.json", R"([{"directory": ".", "file": ")" + source.string() +
                                                     R"(", "arguments": ["nios2-elf-gcc", "-O2", "-c"]}])");
    const Program program = load({database, sample("firmware.elf"), sample("gmon.out")});
    CHECK(edgesFrom(program, "sensor_read") == Lines{"indirect sensor_ops::read"});
    CHECK(callersOf(program, "smooth") == Lines{"main 20000", "smooth 120000"});
    CHECK(!program.stackDepths->of(nodeNamed(program.graph, "on_interrupt"))->doubts.any());
}

TEST_CASE("a log may have time stamps, other output and earlier profiles, but no damaged line")
{
    const std::string log = bytesOf("uart.log");
    const std::string noisy = std::regex_replace(log, std::regex("\r\n"), "\nsensor ok \xFF\r\n\x1b[0m[12:00:01] ");
    CHECK(entriesOf(with(log.substr(0, log.size() / 2) + noisy), "regulate") == "20000");

    std::string damaged = log;
    damaged[damaged.find(":0003:") + 9] ^= 1;
    CHECK_THROWS_WITH(with(damaged), mentions("line 5 is damaged"));
    CHECK_THROWS_WITH(with(log.substr(0, log.find("@arcscope1:0004"))), mentions("ends before"));
    CHECK_THAT(with(log + damaged).warnings.at(0), mentions("an earlier one is shown"));
}

TEST_CASE("a profile of other code, and R2 code, are refused")
{
    const Workspace workspace;
    std::string moved = bytesOf("gmon.out");
    moved[moved.size() - 12] = static_cast<char>(moved[moved.size() - 12] ^ 8); // the last arc's caller
    CHECK_THROWS_WITH(with(moved), mentions("does not belong"));

    std::string elf = bytesOf("firmware.elf");
    elf[36] = 1; // e_flags
    CHECK_THROWS_WITH(load({workspace.write("r2.elf", elf)}), mentions("R2"));
}

TEST_CASE("the lists of Altera's HAL are walked in a dump, which must hold the heap")
{
    const Workspace workspace;
    const auto parse = [&](std::vector<std::uint32_t> words) {
        return parseCapture(
            FileContent(workspace.write("ram", {reinterpret_cast<const char*>(words.data()), 4 * words.size()})),
            0x1004);
    };
    std::vector<std::uint32_t> words{0,      0x6E6F6D67, 9,      0x1054, 0x100, 0x140,
                                     32,     1000,       0x1028, 0x1030,           // the table
                                     0,      0x1030,                               // two buckets
                                     0,      0x108,      0x103C,                   // a function
                                     0x1048, 0x120,      7,      0,      0x124, 2, // its arcs
                                     0x50003};
    const Gmon gmon = parse(words);
    REQUIRE(gmon.arcs.size() == 2);
    CHECK(std::tie(gmon.arcs[0].from, gmon.arcs[0].self, gmon.arcs[0].count) == std::tuple(0x120U, 0x108U, 7U));
    CHECK(gmon.histograms.at(0).bins == std::vector<std::uint16_t>{3, 5});
    CHECK_THROWS_WITH(parse({words.begin(), words.begin() + 14}), mentions("with the heap"));
    words[18] = 0x103C;
    CHECK_THROWS_WITH(parse(words), mentions("circle"));
}

} // namespace arcscope::test
