#pragma once

#include "core/merge/Merge.h"

// Nios II firmware, whose graph and stack use are read from its machine code.

namespace arcscope {

bool isFirmware(std::string_view bytes);

/// For firmware that no bitcode describes. Throws Error.
facts::Facts factsOf(const FileContent& firmware, const Job& job);

/// Gives the program its stack depths. Routines that its graph lacks join it as native functions, with their calls.
void addMachineCode(Program& program, const FileContent& firmware, bool hasBitcode, const MergeInputs& inputs,
                    const Job& job);

} // namespace arcscope
