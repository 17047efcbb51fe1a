#pragma once

#include "core/layout/Layout.h"

#include <functional>

namespace arcscope::layout {

/// Some boxes and links of a graph, under ids of their own.
struct Part {
    BoxGraph graph;
    IdVector<BoxId, BoxId> boxes;
    IdVector<LinkId, LinkId> links;
};

/// For a drawing too large to follow as one. Each connected part of each group is laid out alone, and they are packed
/// into a frame for their group. Links between groups get no route.
Layout layOutAsAtlas(const BoxGraph& graph, const std::function<Layout(const BoxGraph&)>& layOutPart);

} // namespace arcscope::layout
