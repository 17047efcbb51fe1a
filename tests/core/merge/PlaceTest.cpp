#include "core/merge/Place.h"

#include "core/merge/Sum.h"
#include "core/names/ShortName.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"

#include <fmt/core.h>

#include <random>

namespace arcscope::test {
namespace {

/// A sketched graph in which every function is watched, until a test says otherwise.
struct Scene {
    explicit Scene(std::string_view sketch) : graph(programOf(sketch).graph)
    {
        observed.nodes.assign(graph.nodes.size(), {.watched = true, .callsWatched = true});
        arc("", "main", {1});
    }

    NodeId operator[](std::string_view name) const { return nodeNamed(graph, name); }

    void arc(std::string_view from, std::string_view to, Count count, Route route = Route::Unknown)
    {
        observed.arcs.push_back(
            {from.empty() ? std::nullopt : std::optional((*this)[from]), (*this)[to], count, route});
    }

    Counts counts() const { return placeCounts(graph, observed); }

    /// "main f 3", with "~3" for an estimate and "?" for unknown.
    Lines edges() const
    {
        const Counts placed = counts();
        Lines lines;
        for (const EdgeId id : graph.edges.ids()) {
            const std::optional<Count> count = placed.of(id);
            lines.push_back(fmt::format("{} {} {}{}", bareName(graph.nodes[graph.edges[id].from].qualifiedName),
                                        bareName(graph.nodes[graph.edges[id].to].qualifiedName),
                                        count && count->basis == Basis::Estimated ? "~" : "",
                                        count ? std::to_string(count->value) : "?"));
        }
        return lines;
    }

    Graph graph;
    Observations observed;
};

} // namespace

TEST_CASE("an arc counts on its slot and on each edge down to the overrider")
{
    Scene scene("main ~> I::f; I::f => A::f; A::f :> B::f; I::f => C::f");
    scene.arc("main", "A::f", {2});
    scene.arc("main", "B::f", {5});
    CHECK(scene.edges() == Lines{"main I::f 7", "I::f A::f 7", "I::f C::f 0", "A::f B::f 5"});
    CHECK(scene.counts().of(scene["I::f"]) == Count{7});
    CHECK(scene.counts().of(scene["A::f"]) == Count{2});

    SECTION("a target that was not watched makes the slot an estimate")
    {
        scene.observed.of(scene["C::f"]) = {};
        CHECK(scene.edges() == Lines{"main I::f ~7", "I::f A::f 7", "I::f C::f ?", "A::f B::f 5"});
        CHECK_FALSE(scene.counts().of(scene["C::f"]));
    }
}

TEST_CASE("an arc that two edges explain is shared, unless the profile tells its route")
{
    Scene scene("main ~> I::f; I::f => A::f; main -> A::f");
    SECTION("untold")
    {
        scene.arc("main", "A::f", {5});
        CHECK(scene.edges() == Lines{"main I::f ~2", "main A::f ~3", "I::f A::f ~2"});
    }
    SECTION("told")
    {
        scene.arc("main", "A::f", {4}, Route::Dispatched);
        scene.arc("main", "A::f", {1}, Route::Direct);
        CHECK(scene.edges() == Lines{"main I::f 4", "main A::f 1", "I::f A::f 4"});
    }
    CHECK(scene.counts().of(scene["A::f"]) == Count{5});
}

TEST_CASE("an arc that no edge explains is kept and marked")
{
    Scene scene("main -> f; f -> g");
    scene.arc("main", "g", {3});
    const Counts counts = scene.counts();
    REQUIRE(counts.arcsFrom(scene["main"]).size() == 1);
    CHECK_FALSE(counts.arcsFrom(scene["main"]).front().explained);
    CHECK(counts.of(scene["g"]) == Count{3});
}

TEST_CASE("unrecorded calls make a count an estimate, and a zero unknown")
{
    Scene scene("main -> f; main -> g");
    scene.arc("main", "f", {2});
    scene.arc("main", "f", unrecorded);
    scene.arc("main", "g", unrecorded);
    CHECK(scene.edges() == Lines{"main f ~2", "main g ?"});
    CHECK_FALSE(scene.counts().of(scene["g"]));
    CHECK(scene.counts().arcs.size() == 2);
}

TEST_CASE("a stale function is marked, and its callees keep their entries")
{
    Scene scene("main -> f; f -> g");
    scene.arc("f", "g", {2});
    scene.observed.of(scene["f"]).stale = true;
    CHECK(scene.edges() == Lines{"main f ?", "f g ?"});
    CHECK(scene.counts().isStale(scene["f"]));
    CHECK_FALSE(scene.counts().of(scene["f"]));
    CHECK(scene.counts().of(scene["g"]) == Count{2});
}

TEST_CASE("sums do not wrap, and what one run did not watch is an estimate")
{
    Scene scene("main -> f; main -> g");
    Scene blind = scene;
    blind.observed.of(scene["g"]) = {};
    blind.arc("main", "f", {UINT64_MAX});
    scene.arc("main", "f", {2});
    scene.arc("main", "g", {3});
    const Counts sum = sumOf(scene.counts(), blind.counts());
    CHECK(sum.of(scene["main"]) == Count{2});
    CHECK(sum.of(scene["f"]) == Count{UINT64_MAX, Basis::Estimated});
    CHECK(sum.of(scene["g"]) == Count{3, Basis::Estimated});
    CHECK(sum.arcs.back().count == Count{3, Basis::Estimated});
}

TEST_CASE("in any graph that main reaches, its inclusive time is the whole, and no function has more")
{
    constexpr unsigned size = 12;
    std::mt19937 random(GENERATE(range(0, 30)));
    const auto name = [](std::size_t i) { return i == 0 ? std::string("main") : fmt::format("f{}", i); };
    std::string sketch;
    for (unsigned i = 1; i < size; ++i)
        sketch += fmt::format("main -> {};", name(i));
    Scene scene(sketch);
    double whole = 0;
    for (unsigned i = 0; i < size; ++i) {
        scene.observed.of(scene[name(i)]).selfTime = Time{1.0 + i};
        whole += 1.0 + i;
        if (i > 0)
            scene.arc(name(random() % i), name(i), {1 + random() % 9});
        scene.arc(name(i), name(random() % size), {1 + random() % 9});
    }
    const Counts counts = scene.counts();
    CHECK(std::abs(counts.inclusiveTime(scene["main"])->amount - whole) < 1e-6);
    for (const NodeId node : scene.graph.nodes.ids()) {
        CHECK(counts.inclusiveTime(node)->basis == Basis::Estimated);
        CHECK(counts.inclusiveTime(node)->amount >= counts.selfTime(node)->amount);
        CHECK(counts.inclusiveTime(node)->amount < whole + 1e-6);
    }
}

} // namespace arcscope::test
