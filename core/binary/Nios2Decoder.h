#pragma once

#include "core/binary/Decoder.h"

namespace arcscope::nios2 {

/// Throws Error when a Nios II executable holds R2 code.
void requireR1(const Executable& executable);

std::unique_ptr<Decoder> makeDecoder(const Executable& executable);

} // namespace arcscope::nios2
