#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// How a search first entered a function. A root comes from itself.
struct Arrival {
    NodeId from{};
    unsigned distance = 0;
};

struct Search {
    NodeList drawn; ///< nearest first
    IdVector<NodeId, std::optional<Arrival>> arrivals;
};

/// The roots and all that is within `depth` calls of them. Hidden code adds no depth.
Search search(const Walk& walk, std::span<const NodeId> roots, Direction direction, std::optional<unsigned> depth);

/// What that search finds that is drawn.
NodeList reach(const Walk& walk, std::span<const NodeId> roots, Direction direction, std::optional<unsigned> depth);

/// `main`, if the options let it be followed.
std::vector<NodeId> mainFunctions(const Walk& walk);

/// The followed functions that no other one calls, or all followed functions if there are none such.
std::vector<NodeId> uncalledFunctions(const Walk& walk);

enum class Order : std::uint8_t { Any, ByCalls };

/// All that the options ask for around the roots; by calls, callers come first. With no roots, depths or path, all that
/// they allow.
NodeList everythingAskedFor(const Walk& walk, std::span<const NodeId> roots, Order order);

} // namespace arcscope::selection
