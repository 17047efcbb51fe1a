#pragma once

#include "core/graph/Program.h"
#include "core/paint/Geometry.h"
#include "core/select/Colouring.h"
#include "core/select/View.h"
#include "core/support/HashMap.h"
#include "core/support/Job.h"

#include <memory>

// A view, measured and laid out: all that is needed to draw it, and no reference to the program that it came from.
// One unit is one pixel at 100 %. Every string is plain text.

namespace arcscope {

enum class RowIndex : std::uint32_t {};
enum class BlockIndex : std::uint32_t {};
enum class EdgeIndex : std::uint32_t {};

/// Against a baseline.
enum class Trend : std::uint8_t { None, More, Fewer };

struct PictureRow {
    NodeId node{};
    BlockIndex block{};
    Rect rect;
    std::string label; ///< shortened to fit
    std::string name;  ///< whole and qualified
    std::string place; ///< "src/shapes.cpp:11"; may be empty
    std::optional<Count> count;
    std::string figure;  ///< in its pill: its calls, time or change; empty when that is unknown
    std::string details; ///< lines for its tooltip, about time and change
    Trend trend = Trend::None;
    std::optional<ViewEdge> selfCall; ///< drawn as a mark after the name, and not among the edges
    double heat = 0;
    bool abstract = false;
    bool native = false;
    bool root = false;
    bool faded = false; ///< it never ran, in the baseline either
};

struct PictureBlock {
    BlockId block{};
    Rect rect;
    Rect header;                ///< of no height for a function that stands alone
    std::optional<Rect> more;   ///< the line "+ N more"
    std::string title;          ///< shortened to fit, as is `tag`
    std::string tag;            ///< the namespace around it, or else its kind
    std::string name;           ///< whole and qualified
    std::vector<RowIndex> rows; ///< empty when folded
    std::size_t moreRows = 0;   ///< members that are not drawn
    double heat = 0;            ///< of its hottest member in the view
    bool folded = false;
    bool abstract = false; ///< it is an interface, as far as the view shows
    bool native = false;
    bool neverRan = false;
};

enum class EdgeStyle : std::uint8_t { Calls, Implements, Overrides, ThroughHidden, Unexplained };

struct PictureEdge {
    ViewEdge source;        ///< where folding merged several, the first, with the sum of their counts
    std::size_t merged = 1; ///< how many of the view's edges it stands for
    EdgeStyle style = EdgeStyle::Calls;
    BlockIndex fromBlock{};
    BlockIndex toBlock{};
    std::optional<RowIndex> fromRow; ///< empty in a folded block
    std::optional<RowIndex> toRow;
    std::vector<Point> curve; ///< as Route::points; it ends at the tip of the arrowhead
    Dispatch dispatch = Dispatch::Direct;
    double heat = 0;
    Trend trend = Trend::None;
    bool stub = false;             ///< its curve only leaves the caller
    bool covered = false;          ///< another stub from its row stands for it
    std::string label;             ///< its count or change, or for a stub where it leads; may be empty
    std::optional<Rect> labelRect; ///< empty where no free place was found
};

/// A namespace or folder, around its blocks.
struct PictureFrame {
    Rect rect;
    std::string name;
};

/// What lies at a point.
struct Hit {
    enum class Part : std::uint8_t { Nothing, Header, Row, More, Edge };

    Part part = Part::Nothing;
    BlockIndex block{}; ///< for `Header`, `Row` and `More`
    RowIndex row{};     ///< for `Row`
    EdgeIndex edge{};   ///< for `Edge`

    bool operator==(const Hit&) const = default;
};

/// The blocks and edges that reach into an area, each in drawing order.
struct Visible {
    std::vector<BlockIndex> blocks;
    std::vector<EdgeIndex> edges;
};

class SpatialIndex;

struct Picture {
    std::string title;
    std::string summary;
    std::vector<std::string> notices; ///< such as inputs that are missing
    Rect bounds;
    IdVector<BlockIndex, PictureBlock> blocks;
    IdVector<RowIndex, PictureRow> rows;
    IdVector<EdgeIndex, PictureEdge> edges; ///< cold ones first, so that hot ones lie on top
    std::vector<PictureFrame> frames;
    HashMap<BlockIndex, std::vector<EdgeIndex>> stubsInto;
    std::size_t crossings = 0; ///< as in Layout
    Colouring colouring = Colouring::Calls;
    std::vector<NodeId> roots;
    bool profiled = false;       ///< it was made with counts
    bool ofCalls = true;         ///< or else of something that the legend and the tooltips have no words for
    HashMap<NodeId, Hit> places; ///< each function's row, or the header of its folded block
    std::shared_ptr<const SpatialIndex> index;

    /// `Nothing` for a function that is not in the view.
    Hit find(NodeId node) const;

    /// A block wins over an edge, which is hit from up to `reach` away.
    Hit hitAt(Point point, double reach = 4) const;
    Visible within(const Rect& area) const;

    /// Those that start or end on a row or in the block of a header, or the edge that was hit.
    std::vector<EdgeIndex> edgesAt(const Hit& hit) const;

    /// The rectangle of a header, row or "more" line, or the bounds of an edge.
    Rect rectOf(const Hit& hit) const;

    /// The whole name and the facts of what was hit, on a few lines.
    std::string describe(const Hit& hit) const;
};

struct PictureOptions {
    Engine engine = Engine::Auto;
    Colouring colouring = Colouring::Auto;
    const Counts* baseline = nullptr; ///< as in the view's options
    /// An earlier picture of the same `Blocks`. What the two share then keeps its arrangement.
    const Picture* previous = nullptr;
};

/// Runs on any thread of a program that has a QGuiApplication. In one that has none, call it on the main thread:
/// it starts one that needs no display. Throws Cancelled on a stop request.
Picture makePicture(const Program& program, const Counts& counts, const Blocks& blocks, const View& view,
                    const PictureOptions& options = {}, const Job& job = {});

} // namespace arcscope
