#include "app/cli/Subcommand.h"
#include "app/cli/ViewArguments.h"

namespace arcscope::cli {

Action defineOpen(CLI::App& command)
{
    command.footer(R"(Examples:
  arcscope build                           Browse a build that has a compile_commands.json
  arcscope *.bc program gmon.out           Browse bitcode, with the counts of a -pg run
  arcscope run ./program                   Count the calls of a program that arcscope-cc built
  arcscope build --root Parser::parse      Start at one function
  arcscope export build -o calls.svg       Draw it, with no display

Exit status: 0 done, 1 bad input or failure, 2 wrong usage.)");

    const auto arguments = std::make_shared<ViewArguments>(command);
    return [arguments](const GraphicsSource& graphics) { return graphics().runWindow(arguments->request()); };
}

} // namespace arcscope::cli
