#pragma once

#include "core/paint/Picture.h"

namespace arcscope {

/// Finds each edge's label a place beside it, clear of blocks and other labels. Hot edges choose first.
void placeLabels(Picture& picture, const Job& job);

} // namespace arcscope
