#pragma once

#include "core/support/Id.h"

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

// Sizes in, geometry out. Lengths are pixels at 100 % zoom, y grows downwards, and links flow from left to right.

namespace arcscope {

enum class BoxId : std::uint32_t {};
enum class LinkId : std::uint32_t {};
enum class GroupId : std::uint32_t {};

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;

    bool operator==(const Size&) const = default;
};

struct Box {
    Size size;
    std::vector<double> ports; ///< each one's distance from the top; a port is on both the left and the right side
    GroupId group{};           ///< in a large drawing, the boxes of a group lie in a frame of their own
    std::optional<double> formerTop; ///< in an earlier drawing, whose order is then kept where that costs little
    bool isSubject = false;          ///< the drawing is about it, so it is no hub however many link to it
};

struct Port {
    BoxId box{};
    std::uint32_t index = 0; ///< into Box::ports

    auto operator<=>(const Port&) const = default;
};

struct Link {
    Port from;
    Port to;           ///< may be in the same box, or the same port
    double weight = 1; ///< from 1 to about 10; a heavier link is more likely to be straight
};

/// List the boxes in the order that the flow reaches them: that decides which link of a cycle points backward.
struct BoxGraph {
    IdVector<BoxId, Box> boxes;
    IdVector<LinkId, Link> links;
};

enum class Engine : std::uint8_t { Auto, Dot, Layered };

struct LayoutOptions {
    Engine engine = Engine::Auto;
    double columnGap = 64; ///< at least, between boxes side by side
    double boxGap = 16;    ///< at least, between boxes above each other
    Size page{1100, 620};  ///< columns are stacked or wrapped where the drawing then fits this better
};

enum class Course : std::uint8_t {
    Forward,  ///< from the right side of a box to the left side of a later one
    Backward, ///< from the left side of a box to the right side of an earlier one
    Aside,    ///< within one box or one column: out of the right side, and back into the right side
    Stub,     ///< a short line out of the right side, which stands for a link to a hub or to far away
};

/// But for a stub, it starts and ends on its ports, horizontally, and passes through no box. Its last piece is straight
/// and has room for an arrowhead, which the painter adds.
struct Route {
    std::vector<Point> points; ///< cubic Béziers: the start, then two controls and an end for each piece
    Course course = Course::Forward;

    bool operator==(const Route&) const = default;
};

struct Frame {
    GroupId group{};
    Point corner;
    Size size;

    bool operator==(const Frame&) const = default;
};

/// Around the boxes of a frame. Its name fits into the room above them.
inline constexpr double frameMargin = 40;

/// All of it lies between (0, 0) and `size`, with no margin.
struct Layout {
    Size size;
    IdVector<BoxId, Point> boxes; ///< top left corners
    IdVector<LinkId, Route> routes;
    std::vector<Frame> frames;
    std::size_t crossings = 0; ///< between columns; links that share a lane cross as one

    bool operator==(const Layout&) const = default;
};

/// The same input gives the same layout. Throws Cancelled on a stop request, and Error if the engine fails.
Layout layOut(const BoxGraph& graph, const LayoutOptions& options = {}, const std::stop_token& stop = {});

} // namespace arcscope
