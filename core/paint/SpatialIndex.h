#pragma once

#include "core/paint/Picture.h"

namespace arcscope {

/// An R-tree over blocks and the pieces of edges, so that a long edge is found only along its way.
class SpatialIndex {
public:
    explicit SpatialIndex(const Picture& picture);
    ~SpatialIndex();

    Visible within(const Rect& area) const;

private:
    struct Tree;
    std::unique_ptr<Tree> m_tree;
};

} // namespace arcscope
