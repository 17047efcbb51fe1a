#include "core/support/Components.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

namespace arcscope {

std::vector<std::uint32_t> strongComponents(std::size_t vertices, std::span<const Arrow> arrows)
{
    using Network = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                       boost::no_property, std::uint32_t>;
    std::vector<std::uint32_t> components(vertices);
    if (vertices == 0)
        return components;
    const Network network(boost::edges_are_unsorted_multi_pass, arrows.begin(), arrows.end(),
                          static_cast<std::uint32_t>(vertices));
    boost::strong_components(network,
                             boost::make_iterator_property_map(components.begin(), get(boost::vertex_index, network)));
    return components;
}

} // namespace arcscope
