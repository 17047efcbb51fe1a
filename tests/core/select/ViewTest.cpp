#include "core/select/View.h"

#include "core/names/ShortName.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace arcscope::test {
namespace {

struct Sketch {
    explicit Sketch(std::string_view text) : program(programOf(text)) {}

    NodeId operator[](std::string_view name) const { return nodeNamed(program.graph, name); }
    std::string nameOf(NodeId node) const { return bareName(program.graph.nodes[node].qualifiedName); }

    View view(const ViewOptions& options = {}) const
    {
        return selectView(program.graph, program.counts, groupNodes(program.graph, options.grouping), options);
    }

    Lines sortedNames(const std::vector<NodeId>& nodes) const
    {
        Lines names;
        for (const NodeId node : nodes)
            names.push_back(nameOf(node));
        std::ranges::sort(names);
        return names;
    }

    Lines rows(const ViewOptions& options = {}) const
    {
        std::vector<NodeId> nodes;
        for (const ViewBlock& block : view(options).blocks)
            nodes.insert(nodes.end(), block.rows.begin(), block.rows.end());
        return sortedNames(nodes);
    }

    Lines data(const ViewOptions& options = {}) const
    {
        return sortedNames(selectGraph(program.graph, program.counts, options).nodes);
    }

    Lines hiddenCalls(const ViewOptions& options = {}) const
    {
        Lines calls;
        for (const ViewEdge& edge : view(options).edges) {
            if (edge.throughHidden) {
                calls.push_back(fmt::format("{} -> {} x{}", nameOf(edge.from), nameOf(edge.to),
                                            edge.count ? std::to_string(edge.count->value) : "?"));
            }
        }
        std::ranges::sort(calls);
        return calls;
    }

    Program program;
};

bool has(const Lines& lines, const std::string& line)
{
    return std::ranges::count(lines, line) > 0;
}

constexpr std::string_view shapes =
    "main -> total; total ~> Shape::area; Shape::area => Square::area; Shape::area => Circle::area; "
    "Square::area :> Tile::area; Circle::area -> pi; main -> paint; paint -> Square::area; unused -> pi";

} // namespace

TEST_CASE("a small program opens on all that main reaches")
{
    const Sketch sketch(shapes);
    CHECK(sketch.rows() ==
          Lines{"Circle::area", "Shape::area", "Square::area", "Tile::area", "main", "paint", "pi", "total"});
    const View view = sketch.view();
    CHECK(view.roots == std::vector{sketch["main"]});
    CHECK(view.blocks.front().moreRows == 1);
    CHECK(view.summary == "Showing 8 of 9 functions · 1 beyond this view");
    CHECK(sketch.view({.all = true}).summary == "Showing all 9 functions");
}

TEST_CASE("a dispatched call is one step through its slot, and a direct call does not dispatch")
{
    const Sketch sketch(shapes);
    CHECK(sketch.rows({.roots = {sketch["total"]}, .depth = 1}) ==
          Lines{"Circle::area", "Shape::area", "Square::area", "Tile::area", "total"});
    CHECK(sketch.rows({.roots = {sketch["paint"]}, .depth = 5}) == Lines{"Square::area", "paint"});
    CHECK(sketch.rows({.depth = 0}) == Lines{"main"});
}

TEST_CASE("a call enters only its targets, in both directions")
{
    Sketch sketch(shapes);
    Graph& graph = sketch.program.graph;
    graph.edges[graph.edgesFrom(sketch["total"]).front()].targets = std::vector{sketch["Tile::area"]};
    CHECK(sketch.rows({.roots = {sketch["total"]}, .depth = 9}) ==
          Lines{"Shape::area", "Square::area", "Tile::area", "total"});
    CHECK_FALSE(has(sketch.rows({.roots = {sketch["Circle::area"]}}), "total"));
}

TEST_CASE("a focus shows its callers, and a slot what fills it")
{
    const Sketch sketch(shapes);
    CHECK(sketch.rows({.roots = {sketch["Shape::area"]}}) ==
          Lines{"Circle::area", "Shape::area", "Square::area", "Tile::area", "main", "pi", "total"});
    CHECK(sketch.rows({.roots = {sketch["Tile::area"]}, .callers = 1}) ==
          Lines{"Shape::area", "Square::area", "Tile::area", "total"});
}

TEST_CASE("a path holds only what leads to its end")
{
    const Sketch sketch(shapes);
    CHECK(sketch.rows({.pathTo = sketch["pi"]}) == Lines{"Circle::area", "Shape::area", "main", "pi", "total"});
    CHECK_THAT(sketch.view({.roots = {sketch["paint"]}, .pathTo = sketch["pi"]}).summary, mentions("No path"));
}

TEST_CASE("a function outside the include prefixes is drawn but not followed")
{
    const Sketch sketch("main -> A::f; A::f -> B::g; B::g -> C::h");
    CHECK(sketch.rows({.roots = {sketch["main"]}, .include = {"A::"}}) == Lines{"A::f", "B::g", "main"});
    CHECK(sketch.rows({.include = {"A::"}}) == Lines{"A::f", "B::g"});
    CHECK(sketch.data({.include = {"A::"}}) == Lines{"A::f", "B::g"});
}

TEST_CASE("a minimum count leaves out rare calls, but not a busy slot that never ran itself")
{
    Sketch sketch("main -> f x9; main -> g x2; f ~> A::v x9; A::v :> B::v x9");
    sketch.program.counts.nodes[sketch["A::v"]] = Count{0};
    CHECK(sketch.rows({.minCount = 5}) == Lines{"A::v", "B::v", "f", "main"});
    CHECK(sketch.data({.minCount = 5}) == Lines{"A::v", "B::v", "f", "main"});
}

TEST_CASE("a minimum count does not cut the way to hot code")
{
    const Sketch sketch("main -> loop x1; loop -> step x500; main -> fib x1; fib -> fib x900; main -> step x1");
    CHECK(sketch.rows({.minCount = 100}) == Lines{"fib", "main", "step"});
    CHECK(sketch.hiddenCalls({.minCount = 100}) == Lines{"main -> step x500"});
    CHECK(sketch.view({.minCount = 100}).edges.size() == 3);
}

TEST_CASE("calls through hidden code stay, with a count only where it is exact")
{
    const Sketch sketch("main -> std::sort x1; std::sort -> std::pivot x4; std::pivot -> less x40; main -> f x1; "
                        "f -> std::each x1; main -> std::each x1; std::each -> visit x7");
    CHECK(sketch.hiddenCalls() == Lines{"f -> visit x?", "main -> less x40", "main -> visit x?"});
    CHECK(sketch.rows({.depth = 1}) == Lines{"f", "less", "main", "visit"});
    CHECK_THAT(sketch.view().summary, mentions("3 hidden in the standard"));
    CHECK(sketch.hiddenCalls({.showLibrary = true}).empty());
    CHECK(sketch.hiddenCalls({.exclude = {"less", "f", "std::s"}, .showLibrary = true}) ==
          Lines{"main -> std::each x1", "main -> std::pivot x4"});
    CHECK(sketch.data().size() == 7);
}

TEST_CASE("an arc that no edge explains is followed and drawn")
{
    Sketch sketch("main -> f x1; g -> h x0");
    sketch.program.counts.arcs.push_back({sketch["f"], sketch["g"], {3}, false});
    CHECK(sketch.rows() == Lines{"f", "g", "h", "main"});
    CHECK(std::ranges::count(sketch.view().edges, std::optional<EdgeId>(), &ViewEdge::edge) == 1);
}

TEST_CASE("the opening view follows the work past nearer calls")
{
    std::string text = "main -> D0::f x1; D8::f -> Hot::f x100000;";
    for (int index = 0; index < 60; ++index)
        text += fmt::format("main -> Near{}::f x2;", index);
    for (int index = 0; index < 8; ++index)
        text += fmt::format("D{}::f -> D{}::f x1;", index, index + 1);
    const Sketch sketch(text);
    CHECK(has(sketch.rows(), "Hot::f"));
    CHECK(sketch.view().blocks.size() <= 20);
}

TEST_CASE("a library opens on the uncalled functions that lead to most")
{
    std::string text = "Api::run -> A::f; A::f -> B::f; B::f -> C::f;";
    for (int index = 0; index < 60; ++index)
        text += fmt::format("Get{}::f -> C::f;", index);
    const Sketch sketch(text);
    CHECK(sketch.view().roots.front() == sketch["Api::run"]);
    CHECK(Sketch("a -> b; b -> a").rows() == Lines{"a", "b"});
    CHECK(Sketch("").rows().empty());
}

TEST_CASE("blocks fold and expand")
{
    const Sketch sketch("main -> A::f; A::g -> A::f");
    const BlockId block = sketch.view().blocks.back().block;
    CHECK(sketch.view({.folded = {block}}).blocks.back().folded);
    CHECK(sketch.rows({.expanded = {block}}) == Lines{"A::f", "A::g", "main"});
}

TEST_CASE("views of random graphs are readable, connected and part of the plain selection")
{
    std::mt19937 random(3);
    for (int round = 0; round < 20; ++round) {
        CAPTURE(round);
        const auto anyName = [&] {
            const auto scope = random() % 40;
            return fmt::format("{}C{}::f{}", scope < 8 ? "std::" : "", scope, random() % 5);
        };
        std::string text = "main -> C9::f0;";
        for (int edge = 0; edge < 500; ++edge) {
            const std::string from = anyName();
            const std::string to = anyName();
            const char* arrow = std::array{"->", "->", "->", "~>", ":>"}[random() % 5];
            text += fmt::format("{} {} {} {};", from, arrow, to, round % 2 ? fmt::format("x{}", random() % 50) : "");
        }
        const Sketch sketch(text);
        const View view = sketch.view();
        const Lines rows = sketch.rows();
        CHECK(view.blocks.size() <= 20);
        CHECK(rows.size() <= 60);
        CHECK(std::ranges::includes(sketch.data({.roots = {sketch["main"]}}), rows));

        std::set<NodeId> entered{sketch["main"]};
        for (const ViewEdge& edge : view.edges)
            entered.insert(edge.to);
        CHECK(sketch.sortedNames({entered.begin(), entered.end()}) == rows);
    }
}

} // namespace arcscope::test
