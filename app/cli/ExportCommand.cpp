#include "app/cli/Console.h"
#include "app/cli/Interrupt.h"
#include "app/cli/Subcommand.h"
#include "app/cli/ViewArguments.h"

#include <fmt/format.h>

namespace arcscope::cli {
namespace {

class ExportCommand {
public:
    explicit ExportCommand(CLI::App& command) : m_view(command)
    {
        command.get_option("INPUT")->required();
        command.add_option("-o,--output", m_output, "The file to write, or - for standard output")
            ->type_name("FILE")
            ->required();
        std::vector<std::pair<std::string, std::optional<Format>>> formats;
        for (const FormatInfo& info : exportFormats())
            formats.emplace_back(info.name, info.format);
        addChoice(command, "--format", m_format, formats, "The default follows the file's extension");
        command.add_flag("--yed", m_yed, "Give GraphML the labels, groups, colours and places that yEd shows");
        command.add_flag("--as-drawn", m_asDrawn, "Limit data to what a picture would show");
    }

    int run(const GraphicsSource& graphics) const
    {
        const FormatInfo& format = infoOf(chosenFormat());
        const auto write = format.picture ? graphics().exportGraph : exportData;

        ProgressBar progress(stopOnInterrupt());
        auto [program, view] = m_view.load(progress);
        view.all = view.all || !(format.picture || format.forPeople || m_asDrawn);
        // A bar would be drawn into the result.
        const Job job = m_output == "-" ? Job{progress.job().stop} : progress.job();
        write(program, {m_output, format.format, view}, job);
        return program.missing.empty() ? Done : Failed;
    }

private:
    Format chosenFormat() const
    {
        const std::optional<Format> format = m_format ? m_format : formatOf(m_output);
        if (m_yed && (format || m_output != "-") && format != Format::GraphMl && format != Format::Yed)
            throw CLI::ValidationError("--yed", "it applies to GraphML only, so name the output *.graphml");
        if (m_yed)
            return Format::Yed;
        if (format)
            return *format;

        std::set<std::string_view> extensions;
        for (const FormatInfo& info : exportFormats())
            extensions.insert(info.extension);
        throw CLI::ValidationError(
            fmt::format("'{}' does not tell the format. Give --format, or end the name in one of {}", m_output,
                        fmt::join(extensions, " ")));
    }

    ViewArguments m_view;
    std::string m_output;
    std::optional<Format> m_format;
    bool m_yed = false;
    bool m_asDrawn = false;
};

} // namespace

Action defineExport(CLI::App& command)
{
    command.footer(R"(With no view option, data holds the whole graph and a picture holds the window's opening view.

Examples:
  arcscope export *.bc -o calls.svg
  arcscope export *.bc program gmon.out --root Parser::parse --depth 2 -o parse.pdf
  arcscope export *.bc --root malloc --callers 3 --depth 0 -o allocations.png
  arcscope export build --exclude std:: -o calls.graphml
  arcscope export build -o - --format json | jq '.nodes | length')");

    return [state = std::make_shared<ExportCommand>(command)](const GraphicsSource& graphics) {
        return state->run(graphics);
    };
}

} // namespace arcscope::cli
