#include "core/read/Bitcode.h"

#include "core/facts/Storage.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

namespace arcscope {

std::vector<facts::Facts> readBitcode(std::string_view bytes, const std::filesystem::path& name,
                                      const std::stop_token& stop)
{
    // A hundred times what reading takes.
    const std::chrono::milliseconds limit(30'000 + bytes.size() / 200);
    const Outcome outcome =
        runProcess({.arguments = {installedPart("arcscope-reader")}, .input = bytes, .timeLimit = limit}, stop);
    constexpr std::string_view remedy = "Compile it again";
    if (outcome.signal != 0)
        throw Error(name,
                    outcome.timedOut ? "it is damaged, and LLVM's reader hung on it"
                                     : "it is damaged, and LLVM's reader crashed on it",
                    remedy);
    if (outcome.status != 0) {
        const std::string cause =
            printable(outcome.errors.substr(0, std::min<std::size_t>(outcome.errors.find('\n'), 300)));
        throw Error(name, fmt::format("it is damaged or cut short ({})", cause), remedy);
    }
    std::vector<facts::Facts> modules;
    for (std::string_view rest = outcome.output; !rest.empty();)
        modules.push_back(facts::decode(rest));
    if (modules.empty())
        throw Error(name, "it is cut short, and holds no module", remedy);
    return modules;
}

} // namespace arcscope
