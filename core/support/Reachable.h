#pragma once

#include "core/support/HashMap.h"

#include <vector>

namespace arcscope {

/// `start` and all that can be reached from it, nearest first. `neighbours(id, visit)` calls `visit` on each next id.
template <class Id, class Neighbours> std::vector<Id> reachable(Id start, Neighbours neighbours)
{
    std::vector<Id> found{start};
    HashSet<Id> seen;
    for (std::size_t next = 0; next < found.size(); ++next) {
        neighbours(found[next], [&](Id id) {
            if (id != start && seen.insert(id).second)
                found.push_back(id);
        });
    }
    return found;
}

} // namespace arcscope
