#include "app/cli/Console.h"
#include "app/cli/Interrupt.h"
#include "app/cli/Subcommand.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <unistd.h>

namespace arcscope::cli {
namespace {

struct Subcommand {
    const char* name;
    const char* description;
    Action (*define)(CLI::App&);
};

constexpr std::array subcommands{
    Subcommand{"export", "Write the graph, or a view of it, as a picture or as data", defineExport},
    Subcommand{"report", "Print findings, as a table or as JSON", defineReport},
    Subcommand{"run", "Run an instrumented program, and open it with its profile", defineRun},
    Subcommand{"instrument", "Make bitcode count its calls", defineInstrument},
};

[[noreturn]] void restartWithQt(char** argv)
{
    std::vector<std::string> command{installedPart("arcscope-qt")};
    while (*++argv)
        command.emplace_back(*argv);
    replaceProcess(command);
}

int parseAndRun(int argc, char** argv, const GraphicsSource& graphics)
{
    CLI::App app("Explores the call graph of a C or C++ program. With no subcommand, it opens the window.", "arcscope");
    app.get_formatter()->column_width(26);
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "arcscope " ARCSCOPE_VERSION, "Print the version and exit");
    Action action = defineOpen(app);
    for (const Subcommand& subcommand : subcommands) {
        CLI::App* command = app.add_subcommand(subcommand.name, subcommand.description);
        command->callback([&action, &app, own = subcommand.define(*command), name = subcommand.name] {
            if (std::ranges::any_of(app.get_options(), &CLI::Option::count))
                throw CLI::ValidationError(fmt::format("Inputs and options go after '{}'", name));
            action = own;
        });
    }

    try {
        app.parse(argc, argv);
        return action(graphics);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        printResult(text.str());
        return Done;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        printMessage(fmt::format("{}\nRun 'arcscope {}--help' for the options and examples.", error.what(),
                                 chosen.empty() ? "" : chosen.front()->get_name() + ' '));
        return WrongUsage;
    }
}

} // namespace

int runCommandLine(int argc, char** argv, const std::optional<Graphics>& graphics)
{
    try {
        return parseAndRun(argc, argv, [&]() -> const Graphics& {
            if (!graphics)
                restartWithQt(argv);
            return *graphics;
        });
    } catch (const Cancelled&) {
        endAsInterrupted();
    } catch (const std::bad_alloc&) {
        printMessage("Out of memory. Give fewer inputs, or allow the process more memory.");
    } catch (const std::exception& error) {
        printMessage(error.what());
    }
    return Failed;
}

} // namespace arcscope::cli
