#include "core/paint/SpatialIndex.h"

#include "core/support/Sorted.h"

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/relate/cartesian.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace arcscope {
namespace {

namespace geometry = boost::geometry;

using Bounds = geometry::model::box<geometry::model::point<double, 2, geometry::cs::cartesian>>;

struct Item {
    std::uint32_t index = 0;
    bool isEdge = false;
};

using Entry = std::pair<Bounds, Item>;

Bounds converted(const Rect& rect)
{
    return {{rect.x, rect.y}, {rect.right(), rect.bottom()}};
}

} // namespace

using Rtree = geometry::index::rtree<Entry, geometry::index::linear<16>>;

struct SpatialIndex::Tree {
    Rtree blocks;
    Rtree edges;
};

SpatialIndex::SpatialIndex(const Picture& picture)
{
    std::vector<Entry> entries;
    for (const BlockIndex block : picture.blocks.ids())
        entries.emplace_back(converted(picture.blocks[block].rect), Item{static_cast<std::uint32_t>(block), false});
    Rtree blocks(std::exchange(entries, {}));
    for (const EdgeIndex edge : picture.edges.ids()) {
        const std::span curve(picture.edges[edge].curve);
        for (std::size_t start = 0; start + 3 < curve.size(); start += 3)
            entries.emplace_back(converted(boundsOf(curve.subspan(start, 4))),
                                 Item{static_cast<std::uint32_t>(edge), true});
    }
    m_tree = std::make_unique<Tree>(std::move(blocks), Rtree(entries));
}

SpatialIndex::~SpatialIndex() = default;

Visible SpatialIndex::within(const Rect& area) const
{
    Visible visible;
    const auto collect = [&](const Entry& entry) {
        if (entry.second.isEdge)
            visible.edges.push_back(EdgeIndex{entry.second.index});
        else
            visible.blocks.push_back(BlockIndex{entry.second.index});
    };
    for (const Rtree* tree : {&m_tree->blocks, &m_tree->edges})
        tree->query(geometry::index::intersects(converted(area)), boost::make_function_output_iterator(collect));
    sortUnique(visible.blocks);
    sortUnique(visible.edges);
    return visible;
}

bool SpatialIndex::isClearOfBlocks(const Rect& area) const
{
    return m_tree->blocks.query(geometry::index::intersects(converted(area)),
                                boost::make_function_output_iterator([](const Entry&) {})) == 0;
}

bool SpatialIndex::isCrowded(const Rect& area, std::size_t limit) const
{
    std::size_t count = 0;
    for (auto entry = m_tree->edges.qbegin(geometry::index::intersects(converted(area))); entry != m_tree->edges.qend();
         ++entry) {
        if (++count > limit)
            return true;
    }
    return false;
}

} // namespace arcscope
