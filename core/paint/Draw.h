#pragma once

#include "core/paint/Picture.h"
#include "core/paint/Surface.h"

// The one routine that draws a picture, for the window and for files.

namespace arcscope {

/// The part of a picture that is seen, and how large. Detail follows the zoom, and a file takes all of it.
struct Viewport {
    Rect area;
    double zoom = 1;
    bool interactive = false; ///< a crowd of edges may then be drawn as hairlines

    bool operator==(const Viewport&) const = default;
};

/// Draws no background. Returns early on a stop request.
void drawPicture(Surface& surface, const Picture& picture, const Theme& theme, const Viewport& viewport,
                 const std::stop_token& stop = {});

/// One block, without its edges.
void drawBlock(Surface& surface, const Picture& picture, const Theme& theme, double zoom, BlockIndex block);

enum class Emphasis : std::uint8_t { Hovered, Selected };

/// Lights what was hit, and its edges, on top of the drawn picture.
void drawEmphasis(Surface& surface, const Picture& picture, const Theme& theme, const Viewport& viewport,
                  const Hit& hit, Emphasis emphasis);

} // namespace arcscope
