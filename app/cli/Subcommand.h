#pragma once

#include "app/cli/CommandLine.h"

#include <CLI/App.hpp>

namespace arcscope::cli {

enum ExitStatus : std::uint8_t { Done = 0, Failed = 1, WrongUsage = 2, NoPath = 3 };

/// Gives what needs Qt. Where this program lacks it, the call starts the command afresh in the one that has it,
/// and does not return. So ask before doing anything else.
using GraphicsSource = std::function<const Graphics&()>;

/// Runs a command once its arguments are parsed, and returns the exit status. It may throw Error, Cancelled, or
/// CLI::ParseError for wrong usage.
using Action = std::function<int(const GraphicsSource&)>;

// Each adds its options to a command, and is a file of its own.
Action defineOpen(CLI::App& command);
Action defineExport(CLI::App& command);
Action defineReport(CLI::App& command);
Action defineRun(CLI::App& command);
Action defineInstrument(CLI::App& command);

} // namespace arcscope::cli
