#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace arcscope {

/// Open addressing: insertion moves elements. Never let the order of iteration reach a result.
template <class Key, class Value> using HashMap = boost::unordered_flat_map<Key, Value>;
template <class Key> using HashSet = boost::unordered_flat_set<Key>;

} // namespace arcscope
