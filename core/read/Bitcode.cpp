#include "core/read/Bitcode.h"

#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

namespace arcscope {
namespace {

std::filesystem::path reader()
{
    return installedPart("arcscope-reader");
}

/// Bitcode names its producer, as in "LLVM23.1.0" or "LLVM23.1.2-rust-1.99.0".
void refuseIfNewer(Command command, const std::filesystem::path& name, const std::stop_token& stop)
{
    command.arguments.emplace_back("--producer");
    const std::string producer = firstLineOf(runProcess(command, stop).output);
    llvm::StringRef version = producer;
    unsigned major = 0;
    if (!version.consume_front("LLVM") || version.split('.').first.getAsInteger(10, major) ||
        major <= LLVM_VERSION_MAJOR)
        return;
    throw Error(
        name,
        fmt::format("it was written by LLVM {}, and Arcscope reads with LLVM {}", version.str(), LLVM_VERSION_STRING),
        fmt::format("Compile it with clang {} or older, or open the build's compile_commands.json",
                    LLVM_VERSION_MAJOR));
}

} // namespace

std::string readBitcode(std::string_view bytes, const std::filesystem::path& name, const std::stop_token& stop)
{
    const Command command{.arguments = {reader()}, .input = bytes, .timeLimit = readingTime(bytes.size())};
    Outcome outcome = runProcess(command, stop);
    if (outcome.succeeded() && !outcome.output.empty())
        return std::move(outcome.output);

    refuseIfNewer(command, name, stop);
    if (firstLineOf(outcome.errors).ends_with("out of memory"))
        throw Error(name, "memory ran out while it was being read",
                    "Allow more memory or, if it is small, compile it again, since it is then damaged");
    constexpr std::string_view remedy = "Compile it again";
    if (outcome.signal != 0)
        throw Error(name,
                    fmt::format("it is damaged, and LLVM's reader {} on it", outcome.timedOut ? "hung" : "crashed"),
                    remedy);
    if (outcome.status != 0)
        throw Error(name, fmt::format("it is damaged or cut short ({})", firstLineOf(outcome.errors)), remedy);
    throw Error(name, "it is cut short, and holds no module", remedy);
}

std::string readerIdentity()
{
    return stampOf(reader());
}

} // namespace arcscope
