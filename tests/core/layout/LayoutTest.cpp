#include "core/layout/Layout.h"

#include "core/support/Job.h"
#include "tests/support/Catch.h"

#include <cmath>
#include <random>
#include <set>

namespace arcscope::test {
namespace {

constexpr double slack = 1e-6;

Box boxWith(std::size_t rows, double width = 180)
{
    Box box{{width, 30 + 22 * static_cast<double>(rows)}};
    for (std::size_t row = 0; row < rows; ++row)
        box.ports.push_back(39 + 22 * static_cast<double>(row));
    return box;
}

BoxGraph graphOf(std::size_t boxes, const std::vector<std::pair<unsigned, unsigned>>& links)
{
    BoxGraph graph;
    graph.boxes.assign(boxes, boxWith(2));
    for (const auto& [from, to] : links)
        graph.links.add({{BoxId{from}, 0}, {BoxId{to}, 1}});
    return graph;
}

BoxGraph randomGraph(std::mt19937& random, std::size_t boxes, std::size_t links)
{
    BoxGraph graph;
    while (graph.boxes.size() < boxes)
        graph.boxes.add(boxWith(1 + random() % 8, static_cast<double>(80 + random() % 200)));
    const auto anyPort = [&] {
        const auto box = static_cast<BoxId>(random() % boxes);
        return Port{box, static_cast<std::uint32_t>(random() % graph.boxes[box].ports.size())};
    };
    while (graph.links.size() < links)
        graph.links.add({anyPort(), anyPort(), static_cast<double>(1 + random() % 10)});
    return graph;
}

std::vector<Point> samplesOf(const Route& route)
{
    std::vector<Point> samples;
    for (std::size_t at = 0; at + 3 < route.points.size(); at += 3) {
        for (const double t : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}) {
            const auto mix = [&](double Point::* axis) {
                const Point* p = &route.points[at];
                const double s = 1 - t;
                return s * s * (s * p[0].*axis + 3 * t * p[1].*axis) + t * t * (3 * s * p[2].*axis + t * p[3].*axis);
            };
            samples.push_back({mix(&Point::x), mix(&Point::y)});
        }
    }
    return samples;
}

bool meets(Point corner, Size size, Point otherCorner, Size otherSize)
{
    return corner.x + slack < otherCorner.x + otherSize.width && otherCorner.x + slack < corner.x + size.width &&
           corner.y + slack < otherCorner.y + otherSize.height && otherCorner.y + slack < corner.y + size.height;
}

/// Each way in which the layout breaks its contract.
Lines faultsOf(const BoxGraph& graph, const Layout& layout)
{
    Lines faults;
    const auto expect = [&](bool holds, const char* fault) {
        if (!holds)
            faults.emplace_back(fault);
    };
    const auto isInside = [&](Point corner, Size size) {
        return corner.x > -slack && corner.y > -slack && corner.x + size.width < layout.size.width + slack &&
               corner.y + size.height < layout.size.height + slack;
    };
    const auto isClear = [&](Point corner, Size size, std::size_t firstBox) {
        for (auto box = static_cast<BoxId>(firstBox); graph.boxes.has(box); box = static_cast<BoxId>(++firstBox)) {
            if (meets(corner, size, layout.boxes[box], graph.boxes[box].size))
                return false;
        }
        return true;
    };
    const auto isOn = [&](Point point, Port port, bool right) {
        const Box& box = graph.boxes[port.box];
        const Point corner = layout.boxes[port.box];
        return std::hypot(corner.x + (right ? box.size.width : 0) - point.x,
                          corner.y + box.ports[port.index] - point.y) < slack;
    };

    for (const BoxId box : graph.boxes.ids()) {
        expect(isInside(layout.boxes[box], graph.boxes[box].size), "a box lies outside the drawing");
        expect(isClear(layout.boxes[box], graph.boxes[box].size, indexOf(box) + 1), "boxes overlap");
    }
    for (const LinkId link : graph.links.ids()) {
        const Route& route = layout.routes[link];
        expect(route.points.size() % 3 == 1, "a route is not made of whole curves");
        expect(isOn(route.points.front(), graph.links[link].from, route.course != Course::Backward), "a loose start");
        expect(route.course == Course::Stub ||
                   isOn(route.points.back(), graph.links[link].to, route.course != Course::Forward),
               "a loose end");
        for (const Point point : samplesOf(route)) {
            expect(isInside(point, {}), "a route leaves the drawing");
            expect(isClear(point, {}, 0), "a route crosses a box");
        }
    }
    return faults;
}

std::vector<Course> coursesOf(const Layout& layout)
{
    std::vector<Course> courses;
    for (const Route& route : layout.routes)
        courses.push_back(route.course);
    return courses;
}

} // namespace

TEST_CASE("random graphs are drawn without overlap, with links on their ports, and the same way twice")
{
    std::mt19937 random(7);
    for (int round = 0; round < 30; ++round) {
        CAPTURE(round);
        const std::size_t boxes = 1 + random() % 24;
        const BoxGraph graph = randomGraph(random, boxes, random() % (3 * boxes));
        const LayoutOptions options{std::array{Engine::Auto, Engine::Dot, Engine::Layered}[round % 3]};
        const Layout layout = layOut(graph, options);
        CHECK(faultsOf(graph, layout).empty());
        CHECK((layOut(graph, options) == layout));
    }
}

TEST_CASE("large graphs keep the contract, with each box in the frame of its group")
{
    const std::size_t boxes = GENERATE(260, 2100);
    std::mt19937 random(9);
    BoxGraph graph = randomGraph(random, boxes, 300);
    for (Box& box : graph.boxes)
        box.group = static_cast<GroupId>(random() % 5);
    const Layout layout = layOut(graph);
    CHECK(faultsOf(graph, layout).empty());
    CHECK((layOut(graph) == layout));
    CHECK(std::ranges::all_of(graph.boxes.ids(), [&](BoxId box) {
        return std::ranges::all_of(layout.frames, [&](const Frame& frame) {
            return meets(frame.corner, frame.size, layout.boxes[box], graph.boxes[box].size) ==
                   (frame.group == graph.boxes[box].group);
        });
    }));
    CHECK(layout.frames.size() == 5);
}

TEST_CASE("in a busy drawing, the links to a hub are stubs, unless it is the subject")
{
    std::vector<std::pair<unsigned, unsigned>> links;
    for (unsigned box = 1; box < 100; ++box)
        links.insert(links.end(), {{box, 0}, {box / 2 + 1, box + 1}});
    BoxGraph graph = graphOf(101, links);
    CHECK(std::ranges::count(coursesOf(layOut(graph)), Course::Stub) == 99);
    graph.boxes.front().isSubject = true;
    CHECK(std::ranges::count(coursesOf(layOut(graph)), Course::Stub) == 0);
}

TEST_CASE("a chain or a ring of 100,000 boxes is laid out")
{
    constexpr unsigned boxes = 100'000;
    const unsigned length = GENERATE(boxes - 1, boxes + 0);
    std::vector<std::pair<unsigned, unsigned>> links;
    links.reserve(length);
    for (unsigned box = 0; box < length; ++box)
        links.emplace_back(box, (box + 1) % boxes);
    const Layout layout = layOut(graphOf(boxes, links));
    std::set<std::pair<double, double>> corners;
    for (const Point corner : layout.boxes)
        corners.emplace(corner.x, corner.y);
    CHECK(corners.size() == boxes);
    CHECK(std::ranges::none_of(layout.routes, [](const Route& route) { return route.points.empty(); }));
}

TEST_CASE("a dense graph, whose links share lanes, keeps the contract")
{
    std::mt19937 random(8);
    const BoxGraph graph = randomGraph(random, 16, 450);
    CHECK(faultsOf(graph, layOut(graph)).empty());
}

TEST_CASE("only a link that closes a cycle points backward")
{
    const Layout layout = layOut(graphOf(4, {{3, 0}, {0, 1}, {1, 2}, {2, 0}, {1, 1}}));
    using enum Course;
    CHECK(coursesOf(layout) == std::vector{Forward, Forward, Forward, Backward, Aside});
}

TEST_CASE("a lone link between rows is level")
{
    const Route route = layOut(graphOf(2, {{0, 1}})).routes.front();
    CHECK(std::abs(route.points.front().y - route.points.back().y) <= 1);
}

TEST_CASE("a long chain and a wide fan both come close to the size of the page")
{
    const bool chain = GENERATE(true, false);
    std::vector<std::pair<unsigned, unsigned>> links;
    for (unsigned box = 1; box < 14; ++box)
        links.emplace_back(chain ? box - 1 : 0, box);
    const BoxGraph graph = graphOf(14, links);
    const Layout layout = layOut(graph);
    CHECK(layout.size.width <= LayoutOptions().page.width * 1.15);
    CHECK(layout.size.height <= LayoutOptions().page.height * 1.15);
    CHECK(faultsOf(graph, layout).empty());
}

TEST_CASE("a box may be taller than Graphviz can measure")
{
    BoxGraph graph = graphOf(3, {{0, 1}, {0, 2}});
    graph.boxes[BoxId{1}] = boxWith(7000);
    CHECK(faultsOf(graph, layOut(graph)).empty());
}

TEST_CASE("an empty graph has an empty layout")
{
    CHECK((layOut({}) == Layout{}));
}

TEST_CASE("a layout can be stopped")
{
    std::stop_source source;
    source.request_stop();
    CHECK_THROWS_AS(layOut(graphOf(2, {{0, 1}}), {}, source.get_token()), Cancelled);
}

} // namespace arcscope::test
