#include "core/export/Output.h"

#include "core/support/Error.h"

#include <algorithm>

namespace arcscope {

void writeOutput(const Program& program, const std::filesystem::path& output, const Job& job,
                 const std::function<void(const Sink&)>& produce)
{
    std::error_code ignored;
    if (output != "-" && std::filesystem::exists(output, ignored)) {
        const auto isOutput = [&](const std::filesystem::path& input) {
            return std::filesystem::equivalent(input, output, ignored);
        };
        if (std::ranges::any_of(program.inputs, isOutput) ||
            std::ranges::any_of(program.missing, isOutput, &MissingInput::name))
            throw Error(output, "is one of the inputs", "Choose another name for the export");
    }

    job.report({"Writing"});
    writeFile(output, [&](const Sink& sink) {
        produce([&](std::string_view bytes) {
            job.throwIfStopped();
            sink(bytes);
        });
    });
}

} // namespace arcscope
