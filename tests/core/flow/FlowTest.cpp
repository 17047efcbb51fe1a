#include "core/flow/Flow.h"

#include "tests/support/Catch.h"

#include <limits>
#include <random>

namespace arcscope::flow {
namespace {

constexpr std::nullopt_t unknown = std::nullopt;
constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();

Network networkOf(std::initializer_list<std::pair<unsigned, unsigned>> edges)
{
    Network network;
    for (const auto& [from, to] : edges)
        network.add({VertexId{from}, VertexId{to}});
    return network;
}

TEST_CASE("an unknown edge between two unknown cycles is derived, and the cycles are not")
{
    const Network network = networkOf({{0, 1}, {1, 2}, {1, 2}, {2, 3}, {3, 4}, {3, 4}, {4, 0}, {3, 3}});
    const Solution solution = solve(network, {7, unknown, unknown, unknown, unknown, unknown, 7, unknown});
    CHECK(solution.consistent);
    CHECK(solution.counts == EdgeCounts{7, unknown, unknown, 7, unknown, unknown, 7, unknown});
}

TEST_CASE("counts that cannot all be true are reported")
{
    const Network split = networkOf({{0, 1}, {1, 0}, {1, 0}});
    CHECK_FALSE(solve(split, {5, 2, 2}).consistent);

    const Solution negative = solve(split, {5, 6, unknown});
    CHECK_FALSE(negative.consistent);
    CHECK(negative.counts.back() == 0U);

    const Solution huge = solve(split, {unknown, most, 1});
    CHECK_FALSE(huge.consistent);
    CHECK(huge.counts.front() == most);
}

TEST_CASE("sums may pass 64 bits on the way")
{
    const Solution solution = solve(networkOf({{0, 1}, {0, 1}, {1, 0}, {1, 0}}), {most, most, most, unknown});
    CHECK(solution.consistent);
    CHECK(solution.counts.back() == most);
}

TEST_CASE("the tree takes the heaviest edges, and the earlier of equals")
{
    const Network network = networkOf({{0, 1}, {1, 2}, {2, 0}, {2, 2}, {3, 4}, {4, 3}});
    CHECK(heaviestTree(network, {1, 9, 5, 100, 2, 2}) == IdVector<EdgeId, bool>{false, true, true, false, true, false});
}

TEST_CASE("the edges outside a tree give back all counts of a random walk")
{
    std::mt19937 random(GENERATE(range(1U, 30U)));
    const unsigned vertices = 2 + random() % 200;
    Network network;
    IdVector<EdgeId, std::uint64_t> weights;
    EdgeCounts truth;
    for (int lap = 0; lap < 20; ++lap) {
        const std::uint64_t times = random() % 1000;
        const VertexId start{static_cast<unsigned>(random() % vertices)};
        VertexId at = start;
        do {
            const VertexId next = random() % 8 == 0 ? start : VertexId{static_cast<unsigned>(random() % vertices)};
            network.add({std::exchange(at, next), next});
            weights.add(random() % 10);
            truth.add(times);
        } while (at != start);
    }

    const IdVector<EdgeId, bool> tree = heaviestTree(network, weights);
    EdgeCounts counted = truth;
    for (const EdgeId id : network.ids()) {
        if (tree[id])
            counted[id].reset();
    }
    const Solution solution = solve(network, counted);
    CHECK(solution.consistent);
    CHECK(solution.counts == truth);
}

} // namespace
} // namespace arcscope::flow
