#pragma once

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

/// The views that Back and Forward go through.
struct Trail {
    std::vector<ViewOptions> views{1};
    std::size_t at = 0;
};

/// Where the user is in a document.
struct Whereabouts {
    Scene scene;
    Trail trail{{scene.options}};
    std::optional<NodeId> selection;
};

Scene openScene(const Request& request, const Job& job);

/// The same document under other options.
Scene redrawScene(const Scene& scene, const ViewOptions& options, const Job& job);

/// Reads `sources` in place of a document's own. Refuses an added input that cannot be used.
std::shared_ptr<const Document> reloadDocument(const Document& document, const Sources& sources, const Job& job);

/// The same in another document. Steps whose functions are gone leave the trail.
Whereabouts carryOver(const Whereabouts& old, std::shared_ptr<const Document> document, const Job& job);

/// What would open the same scene.
Request requestOf(const Scene& scene);

} // namespace arcscope
