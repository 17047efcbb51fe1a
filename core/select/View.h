#pragma once

#include "core/graph/Blocks.h"
#include "core/graph/Counts.h"

#include <set>

namespace arcscope {

/// What to show. The command line and the window fill the same options. With none set, it is the opening view.
struct ViewOptions {
    std::vector<NodeId> roots;       ///< empty for the program's own start
    std::optional<unsigned> depth;   ///< of callees; empty for as deep as stays readable
    std::optional<unsigned> callers; ///< depth of callers
    std::optional<NodeId> pathTo;
    std::vector<std::string> include; ///< prefixes; a function outside them is drawn but not followed
    std::vector<std::string> exclude;
    Grouping grouping = Grouping::Class;
    std::uint64_t minCount = 0;
    bool all = false;
    bool showLibrary = false;
    std::set<BlockId> folded;   ///< drawn as a header alone
    std::set<BlockId> expanded; ///< drawn with every member

    bool operator==(const ViewOptions&) const = default;
};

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
};

struct View {
    std::vector<NodeId> roots;
    std::vector<ViewBlock> blocks;
    std::vector<ViewEdge> edges;
    std::string summary; ///< how much is shown and why the rest is not, in one line
};

/// `blocks` are the graph's under `options.grouping`.
View selectView(const Graph& graph, const Counts& counts, const Blocks& blocks, const ViewOptions& options);

} // namespace arcscope
