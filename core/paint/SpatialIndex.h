#pragma once

#include "core/paint/Picture.h"

namespace arcscope {

/// An R-tree over blocks and the pieces of edges, so that a long edge is found only along its way.
class SpatialIndex {
public:
    explicit SpatialIndex(const Picture& picture);
    ~SpatialIndex();

    Visible within(const Rect& area) const;

    bool isClearOfBlocks(const Rect& area) const;

    /// Whether more than `limit` blocks and pieces reach into the area. It stops counting there.
    bool isCrowded(const Rect& area, std::size_t limit) const;

private:
    struct Tree;
    std::unique_ptr<Tree> m_tree;
};

} // namespace arcscope
