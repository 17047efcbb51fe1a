#include "app/cli/Console.h"
#include "app/cli/Interrupt.h"
#include "app/cli/ReportOutput.h"
#include "app/cli/Subcommand.h"
#include "app/cli/ViewArguments.h"

namespace arcscope::cli {
namespace {

constexpr std::size_t rankedRows = 30;

class ReportCommand {
public:
    explicit ReportCommand(CLI::App& command)
    {
        std::vector<std::pair<std::string, ReportKind>> kinds;
        for (const ReportInfo& info : reportKinds())
            kinds.emplace_back(info.name, info.kind);
        addChoice(command, "KIND", m_kind, kinds, "One of those below")->type_name("")->required();
        m_view.emplace(command);
        command.get_option("INPUT")->required();
        command.add_flag("--json", m_json, "Print JSON, with every row");
        addNumber<std::size_t>(command, "--limit", m_limit, "Print N rows, or with 0 all; a ranking prints 30");
        command.add_flag("--wide", m_wide, "Print whole names and paths");
    }

    int run() const
    {
        if (m_kind == ReportKind::Path && m_view->request().view.pathTo.empty())
            throw CLI::RequiredError("--path-to");
        ProgressBar progress(stopOnInterrupt());
        const auto [program, view] = m_view->load(progress);
        const Report report = makeReport(m_kind, subjectOf(program, view));
        const std::size_t limit = m_limit.value_or(infoOf(m_kind).ranking && !m_json ? rankedRows : 0);
        const ReportStyle style{limit == 0 ? SIZE_MAX : limit, m_wide};
        writeFile("-", [&](const Sink& sink) {
            if (m_json)
                writeReportJson(m_kind, report, program, style, sink);
            else
                writeTable(report, program.graph, style, sink);
        });
        if (!program.missing.empty())
            return Failed;
        return m_kind == ReportKind::Path && report.rows.empty() ? NoPath : Done;
    }

private:
    ReportKind m_kind{};
    std::optional<ViewArguments> m_view;
    std::optional<std::size_t> m_limit;
    bool m_json = false;
    bool m_wide = false;
};

} // namespace

Action defineReport(CLI::App& command)
{
    std::string footer = "Kinds:\n";
    for (const ReportInfo& info : reportKinds())
        footer += fmt::format("  {:<16}{}\n", info.name, info.title);
    command.footer(footer + R"(
Examples:
  arcscope report hottest program program.*.arcs
  arcscope report changes program new.arcs --baseline old.arcs
  arcscope report path build --root on_interrupt --path-to malloc
  arcscope report unreachable build --json | jq -r '.rows[].function'

`path` exits with 0 when there is a path, and with 3 when there is none.)");
    return [state = std::make_shared<ReportCommand>(command)](const GraphicsSource&) { return state->run(); };
}

} // namespace arcscope::cli
