#pragma once

#include "core/facts/Counters.h"
#include "core/facts/Facts.h"

#include <llvm/IR/Module.h>

// The work of arcscope-counters. Each throws Error with the cause alone.

namespace arcscope {

facts::CounterProfile parseIndexedOrText(llvm::StringRef bytes);
facts::CounterMap mapOf(llvm::Module& module, facts::Facts& facts, bool generate);

} // namespace arcscope
