#include "app/gui/Gui.h"

#include "core/support/Error.h"

namespace arcscope {

int runWindow(const OpenRequest&)
{
    throw Error("This build has no window. Use `arcscope export`.");
}

} // namespace arcscope
