#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <vector>

namespace arcscope {

/// Sorts, and keeps one of each value.
template <class T> void sortUnique(std::vector<T>& values)
{
    boost::sort::pdqsort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace arcscope
