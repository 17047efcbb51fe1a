#include "app/cli/Interrupt.h"
#include "app/cli/Subcommand.h"
#include "core/export/Output.h"
#include "core/read/Inputs.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

#include <CLI/CLI.hpp>

namespace arcscope::cli {
namespace {

struct Request {
    std::string input;
    std::string output;
    bool edges = false;
    std::vector<std::string> trace;
    std::string traceAt = "both";
};

int instrument(const Request& request)
{
    const std::stop_token stop = stopOnInterrupt();
    const FileContent input(request.input);
    if (kindOf(input.bytes()) != InputKind::Bitcode)
        throw Error(input.path(), "this is not LLVM bitcode", "Compile with `clang -g -c -emit-llvm`");
    refuseToOverwrite(request.output, {input.path()});

    Command opt{.arguments = {llvmTool("opt"), "-load-pass-plugin=" + installedPart("arcscope-pass.so").string(),
                              "-passes=arcscope", "-arcscope-trace-at=" + request.traceAt},
                .input = input.bytes()};
    if (request.edges)
        opt.arguments.emplace_back("-arcscope-edges");
    if (request.output.ends_with(".ll"))
        opt.arguments.emplace_back("-S");
    for (const std::string& pattern : request.trace)
        opt.arguments.push_back("-arcscope-trace=" + pattern);
    const Outcome outcome = runProcess(opt, stop);
    if (!outcome.succeeded())
        throw Error(input.path(), fmt::format("it cannot be instrumented ({})", firstLineOf(outcome.errors)),
                    "Compile it again");
    writeFile(request.output, outcome.output);
    return Done;
}

} // namespace

Action defineInstrument(CLI::App& command)
{
    const auto request = std::make_shared<Request>();
    command.add_option("INPUT", request->input, "Bitcode, best with -g and not yet optimised")
        ->type_name("")
        ->required();
    command.add_option("-o,--output", request->output, "The bitcode to write")->type_name("FILE")->required();
    command.add_flag("--edges,--arcscope-edges", request->edges, "Also count the edges of control flow");
    command.add_option("--trace,--arcscope-trace", request->trace, "Record the values of the functions that fit")
        ->allow_extra_args(false)
        ->type_name("PATTERN");
    command.add_option("--trace-at,--arcscope-trace-at", request->traceAt, "Where to record; the default is both")
        ->check(CLI::IsMember({"blocks", "exits", "both"}))
        ->type_name("");
    command.footer(R"(Example:
  arcscope instrument main.bc -o counted.bc
  arcscope-cc counted.bc -o program            The driver adds the runtime
  arcscope run ./program)");
    return [request](const GraphicsSource&) { return instrument(*request); };
}

} // namespace arcscope::cli
