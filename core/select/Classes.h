#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// The virtual methods of a class, of its bases and of all that derives from it, bases first. A class that has none
/// is there by one of its other members.
NodeList hierarchyOf(const Walk& walk, ScopeId subject);

} // namespace arcscope::selection
