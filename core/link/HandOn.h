#pragma once

#include "core/facts/Facts.h"
#include "core/names/Symbols.h"

namespace arcscope {

/// Whether a call between two symbols of one node only hands on a single call of the source. Such calls go from a
/// thunk to its method, from a constructor or destructor to a later variant, and from a function to its clone. So
/// but for thunks, they go up the alphabet.
inline bool handsOn(const facts::Facts& module, facts::FunctionId caller, facts::FunctionId callee)
{
    const std::string& from = module.functions[caller].symbol;
    return isThunk(from) || from < module.functions[module.functions[callee].aliasee.value_or(callee)].symbol;
}

} // namespace arcscope
