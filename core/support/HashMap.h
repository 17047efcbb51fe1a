#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <string_view>
#include <tuple>

namespace arcscope {

/// Boost's hash, but for text. Names of templates are long, and the standard library hashes them several times faster.
struct Hash {
    template <class Key> std::size_t operator()(const Key& key) const
    {
        if constexpr (std::is_class_v<Key> && std::is_convertible_v<const Key&, std::string_view>) {
            return std::hash<std::string_view>()(key);
        } else if constexpr (requires { std::tuple_size<Key>::value; }) {
            std::size_t hash = 0;
            std::apply([&](const auto&... parts) { (boost::hash_combine(hash, Hash()(parts)), ...); }, key);
            return hash;
        } else {
            return boost::hash<Key>()(key);
        }
    }
};

/// Open addressing: insertion moves elements. Never let the order of iteration reach a result.
template <class Key, class Value> using HashMap = boost::unordered_flat_map<Key, Value, Hash>;
template <class Key> using HashSet = boost::unordered_flat_set<Key, Hash>;

} // namespace arcscope
