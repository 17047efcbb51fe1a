#pragma once

#include "core/graph/Blocks.h"
#include "core/graph/Program.h"
#include "core/layout/Layout.h"
#include "core/select/Colouring.h"

#include <set>

namespace arcscope {

/// What to show. The command line and the window fill the same options. With none set, it is the opening view.
///
/// A view with no `depth`, `pathTo` or `all` holds as much as can be read at once. A depth that is
/// given is shown in full. A dispatched call is one step, however many slots it passes on its way to a body.
struct ViewOptions {
    std::vector<NodeId> roots;       ///< empty for the program's own start
    std::optional<unsigned> depth;   ///< of callees; empty for as deep as stays readable
    std::optional<unsigned> callers; ///< depth of callers; empty for none if there is a `depth`, else a readable few
    std::optional<NodeId> pathTo;    ///< only what lies on a way from the roots to this function
    /// Prefixes of a qualified name or a source path. A function outside them is drawn but not followed.
    std::vector<std::string> include;
    std::vector<std::string> exclude; ///< prefixes to hide; calls that pass through them remain, marked
    Grouping grouping = Grouping::Class;
    std::uint64_t minCount = 0; ///< hides what is known to have run less often, but not what lies beyond it
    bool all = false;           ///< no limit for readability, and the library too; with no roots, every function
    bool showLibrary = false;
    std::set<BlockId> folded;   ///< drawn as a header alone
    std::set<BlockId> expanded; ///< drawn with every member

    // Each of these replaces the functions around the roots with another subject.
    bool hottestPath = false;         ///< the chain of calls from the roots that most of the work lies behind
    std::optional<ScopeId> hierarchy; ///< a class, its bases and all that derives from it, with their virtual methods
    std::set<NodeId> only;            ///< these functions alone, with the calls between them

    std::set<NodeId> withCallers; ///< functions that are shown with all their direct callers
    std::set<NodeId> withCallees;
    std::set<NodeId> hidden; ///< as for `exclude`

    /// The counts of the program's baseline, to compare with it. The view then holds calls that have vanished, and
    /// ranks by change.
    const Counts* baseline = nullptr;

    std::optional<std::size_t> run; ///< the one of the program's runs that is shown; empty for their sum

    Colouring colouring = Colouring::Auto;
    Engine engine = Engine::Auto;

    bool operator==(const ViewOptions&) const = default;
};

inline const Counts& countsOf(const Program& program, const ViewOptions& options)
{
    return options.run ? program.runs[*options.run].counts : program.counts;
}

inline std::span<const Run> runsOf(const Program& program, const ViewOptions& options)
{
    return options.run ? std::span(program.runs).subspan(*options.run, 1) : program.runs;
}

struct ViewBlock {
    BlockId block{};
    std::vector<NodeId> rows; ///< in drawing order; kept when folded
    std::size_t moreRows = 0; ///< members that are not shown
    bool folded = false;
};

struct ViewEdge {
    NodeId from{};
    NodeId to{};
    EdgeKind kind = EdgeKind::Calls;
    std::optional<Count> count;
    std::optional<EdgeId> edge; ///< empty for a call through hidden code, or an arc that no edge explains
    bool throughHidden = false;
    std::optional<Count> baselineCount; ///< empty where it is unknown, or the view compares nothing
};

struct View {
    std::vector<NodeId> roots;
    std::vector<ViewBlock> blocks; ///< in the order that calls reach them
    std::vector<ViewEdge> edges;   ///< both ends are rows of `blocks`
    std::string summary;           ///< how much is shown and why the rest is not, in one line
};

/// `blocks` are the graph's under `options.grouping`.
View selectView(const Graph& graph, const Counts& counts, const Blocks& blocks, const ViewOptions& options);

/// A part of the graph, for data formats. Both lists are sorted.
struct Selection {
    std::vector<NodeId> nodes;
    std::vector<EdgeId> edges; ///< between those nodes
};

/// All that the options allow, with no limit for readability and with the library. With no option, the whole graph.
Selection selectGraph(const Graph& graph, const Counts& counts, const ViewOptions& options);

} // namespace arcscope
