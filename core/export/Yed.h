#pragma once

#include "core/export/Excerpt.h"
#include "core/paint/Picture.h"
#include "core/support/Files.h"

namespace arcscope {

/// GraphML with yFiles graphics: a group for each block and a node for each row, where the picture has them.
/// The picture is that of the excerpt's view.
void writeYed(const Excerpt& excerpt, const Picture& picture, const Sink& sink);

} // namespace arcscope
