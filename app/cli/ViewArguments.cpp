#include "app/cli/ViewArguments.h"

namespace arcscope::cli {

ViewArguments::ViewArguments(CLI::App& command)
{
    command
        .add_option_function<Names>(
            "INPUT", [this](const Names& inputs) { m_request.sources.inputs.assign(inputs.begin(), inputs.end()); },
            "Bitcode, builds, programs, profiles, saved views, or folders, in any order")
        ->type_name("");
    for (const ViewField& field : viewFields()) {
        const std::string name = "--" + std::string(field.name);
        const auto take = [this, &field, name](const Names& values) {
            for (const std::string& value : values) {
                if (!field.set(m_request, value))
                    throw CLI::ValidationError(name, fmt::format("'{}' is not {}", value,
                                                                 field.value == "N" ? "a whole number" : field.value));
            }
        };
        const std::string help(field.help);
        CLI::Option* option = nullptr;
        if (field.value.empty())
            option = command.add_flag_callback(name, [take] { take({""}); }, help);
        else if (field.repeats) // It takes one value each time, so that inputs may follow it.
            option = command.add_option_function<Names>(name, take, help)->allow_extra_args(false);
        else
            option = command.add_option_function<std::string>(
                name, [take](const std::string& value) { take({value}); }, help);
        option->type_name(std::string(field.value))->group("View");
    }
}

ViewArguments::Loaded ViewArguments::load(ProgressBar& progress) const
{
    static const Program* program = nullptr;
    const Request request = withSavedViewsOpened(m_request);
    program = new Program(arcscope::load(request.sources, progress.job()));
    progress.erase();
    printFaults(*program);
    return {*program, resolve(request.view, *program, Absent::Refuse)};
}

} // namespace arcscope::cli
