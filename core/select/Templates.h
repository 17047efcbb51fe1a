#pragma once

#include "core/graph/Program.h"

namespace arcscope {

/// The same program with one function for all the instances of a template, and one class for those of a class
/// template. Counts add up. Ids change, and what was known within functions or of their stacks is left out.
Program foldTemplates(Program program);

} // namespace arcscope
