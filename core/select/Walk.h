#pragma once

#include "core/select/View.h"
#include "core/support/HashMap.h"

namespace arcscope::selection {

enum class Direction : std::uint8_t { Callees, Callers };

/// What the options make of a function.
enum class Standing : std::uint8_t {
    Followed,
    Boundary, ///< outside the include prefixes: drawn, but not followed
    Library,  ///< hidden, but calls pass through it
    Excluded, ///< likewise
    Rare,     ///< ran less often than asked for; likewise, since a hot loop is often in a cold function
};

/// A function or slot that one call leads to, or comes from.
struct Hop {
    NodeId node{};
    double weight = 0;                ///< about how often it is taken; see Walk::weightOf
    std::optional<std::uint32_t> via; ///< the earlier hop, to a slot, that this one continues
    bool entered = true;              ///< false for a slot that the call only passes
};

/// The weight of what is known not to have run.
constexpr double neverWeight = 0.001;

/// The end of a hop, then the slots back to its start.
std::vector<NodeId> wayTo(std::span<const Hop> hops, std::size_t index);

/// A constructor, destructor or assignment: it comes with an object, and says little of what the caller is for.
bool isLifecycle(const Graph& graph, NodeId node);

bool isMain(const Node& node);

/// False only for an edge that is known not to have run.
bool mayHaveRun(const Counts& counts, EdgeId edge);

/// What ran although no edge allows it.
struct StrayArc {
    NodeId from{};
    NodeId to{};
    std::optional<Count> count;
    std::optional<Count> baselineCount;
};

/// The graph as the options let it be walked, a call at a time.
class Walk {
public:
    Walk(const Graph& whole, const Counts& ran, const ViewOptions& wanted, bool hideLibrary);

    Standing standingOf(NodeId node) const;
    bool isHidden(NodeId node) const { return !isDrawn(node); }
    bool isDrawn(NodeId node) const { return standingOf(node) <= Standing::Boundary; }

    /// The same walk, kept to the calls that may have run.
    Walk alongCallsThatRan() const;

    // In a comparison, these heed both runs.
    template <class Id> std::optional<Count> baselineOf(Id id) const
    {
        return options.baseline ? options.baseline->of(id) : std::nullopt;
    }
    bool isFrequent(std::optional<Count> count, std::optional<Count> baselineCount) const;
    template <class Id> bool isFrequent(Id id) const { return isFrequent(counts.of(id), baselineOf(id)); }
    bool mayHaveRun(EdgeId edge) const;
    /// For ranking: the count, or in a comparison its change. Unknown is less than one call, and 0 is far less.
    double weightOf(std::optional<Count> count, std::optional<Count> baselineCount) const;
    template <class Id> double weightOf(Id id) const { return weightOf(counts.of(id), baselineOf(id)); }

    /// With `asSlot`, the callees of a slot include what fills it. A slot in `opened` is not gone through again,
    /// which keeps a long walk linear.
    std::vector<Hop> hops(NodeId node, Direction direction, bool asSlot = false, HashSet<NodeId>* opened = {}) const;

    const std::vector<StrayArc>& strayArcs() const { return m_strays; }

    const Graph& graph;
    const Counts& counts;
    const ViewOptions& options;

private:
    Standing judge(NodeId id) const;
    bool matches(const Node& node, const std::vector<std::string>& prefixes) const;
    bool allows(EdgeId edge) const;
    bool isSlotInUse(NodeId node) const;
    void addFillers(std::vector<Hop>& hops, const std::optional<std::vector<NodeId>>& targets) const;
    void addCallees(std::vector<Hop>& hops, NodeId node, HashSet<NodeId>* opened) const;
    void addCallers(std::vector<Hop>& hops, NodeId node) const;

    bool m_hideLibrary = false;
    bool m_onlyWhatRan = false;
    std::vector<StrayArc> m_strays; ///< by caller
    std::vector<StrayArc> m_straysByCallee;
    mutable IdVector<NodeId, std::optional<Standing>> m_standings; ///< worked out on demand
};

/// The hops from a function to what is drawn, through any hidden code. `via` refers to the result.
std::vector<Hop> drawnHops(const Walk& walk, NodeId from, Direction direction, bool asSlot);

/// Nodes in the order that they were added, each once.
class NodeList {
public:
    explicit NodeList(const Graph& graph) : m_contains(graph.nodes.size()) {}

    bool contains(NodeId node) const { return m_contains[node]; }
    const std::vector<NodeId>& nodes() const { return m_nodes; }
    std::vector<NodeId> release() && { return std::move(m_nodes); }

    bool add(NodeId node)
    {
        if (m_contains[node])
            return false;
        m_contains[node] = true;
        m_nodes.push_back(node);
        return true;
    }

private:
    IdVector<NodeId, bool> m_contains;
    std::vector<NodeId> m_nodes;
};

} // namespace arcscope::selection
