#pragma once

namespace arcscope {

class Linker;

/// Gives every function of every module its node, as a linker would resolve its symbol.
void joinFunctions(Linker& linker);

} // namespace arcscope
