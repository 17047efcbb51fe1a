// arcscope-reader: bitcode or textual IR on standard input, the facts of each module on standard output.
// With --producer, it prints who wrote the bitcode.

#include "core/facts/Storage.h"
#include "core/read/LazyModules.h"
#include "core/scan/Scan.h"
#include "core/support/Forks.h"
#include "core/support/Helper.h"

#include <llvm/Bitcode/BitcodeReader.h>

#include <bit>

namespace arcscope {
namespace {

/// It follows from the size and never from the number of cores, so that every machine gets the same facts.
std::size_t partsFor(std::size_t bytes)
{
    constexpr std::size_t smallestPart = 16 << 20;
    constexpr std::size_t most = 16;
    return std::clamp<std::size_t>(std::bit_floor(bytes / smallestPart), 1, most);
}

/// One LLVM context serves one thread, so the parts of a large module are read by copies of this process.
std::string factsOf(llvm::Module& module, std::size_t partCount)
{
    Scanner scanner(module);
    const std::vector<facts::FunctionRange> ranges = scanner.divide(partCount);
    if (partCount == 1) {
        scanner.scanBodies(ranges.front(), Bodies::Drop);
        return facts::encode(scanner.facts());
    }
    facts::Parts parts(scanner.facts());
    forkFor(
        partCount,
        [&](std::size_t part) {
            scanner.scanBodies(ranges[part], Bodies::Drop);
            return facts::encode(parts.takeGrowth(ranges[part]));
        },
        [&](std::size_t part, std::string_view growth) { parts.add(facts::decode(growth), ranges[part]); });
    return facts::encode(scanner.facts());
}

} // namespace
} // namespace arcscope

int main(int count, char** arguments)
{
    using namespace arcscope;
    configureLlvm();
    runAsHelper([&](llvm::StringRef bytes) {
        if (count > 1 && std::string_view(arguments[1]) == "--producer") {
            llvm::outs() << take(llvm::getBitcodeProducerString({bytes, "input"}));
            return;
        }
        const std::vector<llvm::Module*> modules = modulesIn(bytes);
        for (llvm::Module* module : modules) {
            const auto embedded = embeddedFactsOf(*module);
            llvm::outs() << (embedded ? *embedded : factsOf(*module, partsFor(bytes.size() / modules.size())));
        }
    });
}
