#pragma once

#include "app/gui/Gui.h"
#include "core/export/Export.h"

namespace arcscope::cli {

/// What needs Qt. Loading Qt's libraries takes longer than all the rest of a small export, so `arcscope` has none
/// of it, and hands a command that needs it to lib/arcscope/arcscope-qt, which is the same program with it.
struct Graphics {
    decltype(&arcscope::runWindow) runWindow = nullptr;
    decltype(&arcscope::exportGraph) exportGraph = nullptr;
};

/// Runs the command and returns its exit status.
int runCommandLine(int argc, char** argv, const std::optional<Graphics>& graphics);

} // namespace arcscope::cli
