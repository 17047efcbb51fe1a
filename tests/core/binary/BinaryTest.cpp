#include "core/binary/DebugInfo.h"
#include "core/binary/Decoder.h"
#include "core/support/Error.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <random>

namespace arcscope::test {
namespace {

constexpr std::string_view library = R"(void outside(void);
volatile int sink;
__attribute__((noinline)) static void leaf(void) { sink++; }
static void inner(void) { leaf(); sink++; }
void caller(void (*callback)(void)) { inner(); outside(); callback(); leaf(); }
void other_name(void (*)(void)) __attribute__((alias("caller")));
)";

std::filesystem::path link(const Workspace& workspace, const std::string& target, const std::string& level)
{
    workspace.write("lib.c", library);
    workspace.run({"clang-22", "--target=" + target, level, "-g", "-fPIC", "-shared", "-nostdlib", "-fuse-ld=lld",
                   "lib.c", "-o", "lib.so"});
    return workspace / "lib.so";
}

const Routine& routineNamed(const Executable& executable, std::string_view symbol)
{
    return executable.routines()[executable.routineAt(executable.addressOf(symbol).value()).value()];
}

} // namespace

TEST_CASE("calls, imports and tail calls are decoded on each instruction set")
{
    const std::string target = GENERATE("x86_64-linux-gnu", "i686-linux-gnu", "aarch64-linux-gnu");
    CAPTURE(target);
    const Workspace workspace;
    const Executable executable{FileContent(link(workspace, target, "-O2"))};
    const Routine& caller = routineNamed(executable, "caller");
    CHECK(executable.pointerSize() == (target.starts_with("i686") ? 4 : 8));
    CHECK(caller.symbols == std::vector<std::string_view>{"caller", "other_name"});
    CHECK(routineNamed(executable, "leaf").unit == "lib.c");

    Lines branches;
    for (const Branch& branch : decoderFor(executable)->branchesOf(caller)) {
        const std::string_view to =
            branch.target ? executable.routines()[executable.routineAt(*branch.target).value()].symbols.front()
                          : branch.import;
        // 32-bit code calls its own next instruction to learn where it is.
        if (to != "caller")
            branches.push_back(fmt::format("{} {}", branch.call ? "call" : "jump", branch.indirect() ? "*" : to));
    }
    CHECK(branches == Lines{"call leaf", "call outside", "call *", "jump leaf"});
}

TEST_CASE("DWARF gives definitions, inlined bodies and whether code is optimised")
{
    const Workspace workspace;
    const bool optimised = GENERATE(false, true);
    const Executable executable{FileContent(link(workspace, "x86_64-linux-gnu", optimised ? "-O2" : "-O0"))};
    const Routine& caller = routineNamed(executable, "caller");
    const Job job;
    DebugInfo debugInfo(executable, job);
    CHECK(debugInfo.isOptimised(caller) == optimised);
    CHECK(debugInfo.definitionOf(caller).value().line == 5);
    CHECK(debugInfo.linesAt(std::array{caller.code.start}).at(0).value().file.ends_with("/lib.c"));

    Lines inlined;
    for (const InlinedBody& body : debugInfo.inlinedIn(caller))
        inlined.push_back(fmt::format("{}:{}", body.symbol, body.declaration.line));
    CHECK(inlined == (optimised ? Lines{"inner:4"} : Lines{}));
}

TEST_CASE("an executable with damaged headers is read or refused, and never ends the process")
{
    const Workspace workspace;
    link(workspace, GENERATE("x86_64-linux-gnu", "i686-linux-gnu"), "-O0");
    const std::string whole = workspace.read("lib.so");
    std::mt19937 random(1);
    std::size_t refusals = 0;
    for (int round = 0; round < 500; ++round) {
        // The file's header is at its start, and those of its sections are at its end.
        std::string bytes = whole;
        const std::size_t at = round % 2 == 0 ? 4 + random() % 60 : bytes.size() - 1 - random() % 800;
        bytes[at] = static_cast<char>(random());
        try {
            const Executable executable{FileContent(workspace.write("damaged.so", bytes))};
        } catch (const Error& error) {
            CHECK_THAT(error.what(), mentions("damaged.so: it is damaged"));
            ++refusals;
        }
    }
    CHECK(refusals > 20);
}

TEST_CASE("an object file is not a linked file, and a truncated one is refused")
{
    const Workspace workspace;
    link(workspace, "x86_64-linux-gnu", "-O0");
    workspace.run({"clang-22", "-c", "lib.c"});
    const std::string linked = workspace.read("lib.so");
    CHECK(isLinkedElf(linked));
    CHECK_FALSE(isLinkedElf(workspace.read("lib.o")));
    const FileContent cut(workspace.write("cut.so", linked.substr(0, linked.size() / 2)));
    CHECK_THROWS_WITH(Executable(cut), mentions("cut.so: it is damaged or cut short"));
}

} // namespace arcscope::test
