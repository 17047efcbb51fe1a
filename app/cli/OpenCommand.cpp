#include "app/cli/Subcommand.h"
#include "app/cli/ViewArguments.h"

namespace arcscope::cli {

Action defineOpen(CLI::App& command)
{
    command.footer(R"(Examples:
  clang++ -g -c -emit-llvm src/*.cpp       Make bitcode
  arcscope *.bc                            Browse it
  arcscope *.bc program gmon.out           Browse it with the counts of a -pg run
  arcscope *.bc --root Parser::parse       Start at one function
  arcscope export *.bc -o calls.svg        Draw it, with no display

Exit status: 0 done, 1 bad input or failure, 2 wrong usage.)");

    const auto arguments = std::make_shared<ViewArguments>(command);
    return [arguments](const GraphicsSource& graphics) {
        return graphics().runWindow({arguments->inputs(),
                                     [arguments](const Program& program) { return arguments->viewOf(program); },
                                     arguments->baseline()});
    };
}

} // namespace arcscope::cli
