#pragma once

#include "core/paint/Picture.h"

namespace arcscope {

using Groups = IdVector<GroupId, std::string>;

/// Puts the box of each block into the group of its namespace or folder, and returns their names.
Groups assignGroups(BoxGraph& boxes, const Picture& picture, const Graph& graph, const Blocks& blocks);

} // namespace arcscope
