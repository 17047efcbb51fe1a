#pragma once

#include "core/layout/Layout.h"

namespace arcscope::layout {

struct Columns {
    std::vector<BoxId> order; ///< by column; a link goes against it only to close a cycle
    IdVector<BoxId, std::uint32_t> columnOf;
    std::uint32_t count = 0; ///< none is empty
};

/// Puts each box to the right of those that link to it, then stacks or wraps columns to suit the page.
Columns assignColumns(const BoxGraph& graph, const LayoutOptions& options);

} // namespace arcscope::layout
