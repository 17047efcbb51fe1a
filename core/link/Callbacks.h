#pragma once

// Calls that code outside the inputs makes. Each starts at the outside function that was given the way to make it.

namespace arcscope {

class Hierarchy;
class Linker;
class PointerSlots;

/// To the functions that an outside function is given, alone or in a struct.
void addFunctionCallbacks(Linker& linker, const PointerSlots& pointers);

/// To the virtual methods of classes that derive from an outside one: from its constructors, or if those are inline,
/// from the outside functions that take such an object.
void addMethodCallbacks(Linker& linker, const Hierarchy& hierarchy);

} // namespace arcscope
