#include "core/export/Output.h"

#include "core/support/Error.h"

#include <algorithm>

namespace arcscope {

void refuseToOverwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs)
{
    std::error_code ignored;
    const auto isOutput = [&](const std::filesystem::path& input) {
        return std::filesystem::equivalent(input, output, ignored);
    };
    if (output != "-" && std::filesystem::exists(output, ignored) && std::ranges::any_of(inputs, isOutput))
        throw Error(output, "is one of the inputs", "Choose another name for the output");
}

void writeOutput(const Program& program, const std::filesystem::path& output, const Job& job,
                 const std::function<void(const Sink&)>& produce)
{
    std::vector<std::filesystem::path> inputs = program.inputs;
    std::ranges::transform(program.missing, std::back_inserter(inputs), &MissingInput::name);
    refuseToOverwrite(output, inputs);
    job.report({"Writing"});
    writeFile(output, [&](const Sink& sink) {
        produce([&](std::string_view bytes) {
            job.throwIfStopped();
            sink(bytes);
        });
    });
}

} // namespace arcscope
