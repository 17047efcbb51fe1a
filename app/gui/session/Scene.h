#pragma once

#include "app/gui/Gui.h"
#include "app/gui/session/Document.h"
#include "core/select/View.h"
#include "core/support/Job.h"

#include <memory>

// The work that a session does in the background. Each function throws Error or Cancelled.

namespace arcscope {

struct Picture;

/// One view of a document, ready to be shown.
struct Scene {
    std::shared_ptr<const Document> document;
    ViewOptions options;
    std::shared_ptr<const Blocks> blocks; ///< under `options.grouping`
    std::shared_ptr<const Picture> picture;
    std::string complaint; ///< why it is not the view that was asked for; usually empty
};

Scene openScene(const OpenRequest& request, const Job& job);

/// The same document under other options.
Scene redrawScene(const Scene& scene, const ViewOptions& options, const Job& job);

/// Reads the inputs again together with `added`, and keeps the view. Refuses an addition that cannot be used.
Scene reloadScene(const Scene& scene, const Paths& added, const Job& job);

} // namespace arcscope
