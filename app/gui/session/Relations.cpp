#include "app/gui/session/Relations.h"

#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace arcscope {
namespace {

/// An entry, and those that are indented below it.
struct Branch {
    Entry entry;
    std::vector<Entry> children;
};

std::string linesOf(const Edge& call)
{
    constexpr std::size_t limit = 4;
    std::vector<std::uint32_t> lines;
    for (const CallSite& site : call.sites) {
        if (site.position && site.position->line != 0)
            lines.push_back(site.position->line);
    }
    sortUnique(lines);
    if (lines.size() > limit)
        return fmt::format("{} lines from {}", lines.size(), lines.front());
    return lines.empty() ? "" : fmt::format("line{} {}", lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
}

std::string joined(std::vector<std::string> parts)
{
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string detailOf(const Edge& call)
{
    return joined({std::string(call.dispatch == Dispatch::Direct ? "" : nameOf(call.dispatch)), linesOf(call)});
}

/// What ran most comes first, then what is unknown, then what never ran.
bool comesFirst(const Entry& left, const Entry& right)
{
    const auto rank = [](const Entry& entry) {
        return std::pair(entry.count ? entry.count->value : 0, !entry.count.has_value());
    };
    if (rank(left) != rank(right))
        return rank(left) > rank(right);
    return std::tie(left.label, left.node, left.detail) < std::tie(right.label, right.node, right.detail);
}

class Lister {
public:
    Lister(const Document& document, const Counts& counts, NodeId node, bool showLibrary)
        : m_document(document), m_graph(document.graph()), m_counts(counts), m_node(node),
          m_showLibrary(showLibrary || m_graph.nodes[node].library)
    {
    }

    std::vector<Entry> callers()
    {
        const char* unwatched = m_graph.nodes[m_node].entry ? "The system starts it" : "From code that was not watched";
        std::vector<Branch> branches;
        for (const auto& [caller, calls] : callsByCaller())
            branches.push_back({callerEntry(caller, calls)});
        for (const Arc& arc : m_counts.arcs) {
            if (arc.to == m_node && !arc.from)
                branches.push_back({withCount({.kind = Entry::Kind::Remark, .label = unwatched}, arc.count)});
            else if (arc.to == m_node && !arc.explained)
                branches.push_back({entryOf(*arc.from, arc.count, unexplained)});
        }
        addSection("Callers", std::move(branches), m_graph.nodes[m_node].entry ? unwatched : "None");

        for (const auto& [kind, heading] :
             {std::pair(EdgeKind::Implements, "Implements"), std::pair(EdgeKind::Overrides, "Overrides")}) {
            std::vector<Branch> slots;
            for (const EdgeId id : m_graph.edgesTo(m_node)) {
                if (m_graph.edges[id].kind == kind)
                    slots.push_back({entryOf(m_graph.edges[id].from, m_counts.of(id))});
            }
            addSection(heading, std::move(slots));
        }
        return std::move(m_entries);
    }

    std::vector<Entry> callees()
    {
        const Node& function = m_graph.nodes[m_node];
        std::vector<Branch> fillers;
        std::vector<Branch> calls;
        for (const EdgeId id : m_graph.edgesFrom(m_node)) {
            if (m_graph.edges[id].kind == EdgeKind::Calls)
                calls.push_back(callBranch(id));
            else
                fillers.push_back(fillerBranch(id));
        }
        for (const Arc& arc : m_counts.arcsFrom(m_node)) {
            if (!arc.explained)
                calls.push_back({entryOf(arc.to, arc.count, unexplained)});
        }
        if (function.abstract) {
            addSection("Implemented by", std::move(fillers), "Nothing in the inputs");
        } else {
            addSection("Overridden by", std::move(fillers));
            addSection("Callees", std::move(calls), function.native ? "Its body is not in the inputs" : "None");
        }
        return std::move(m_entries);
    }

private:
    static constexpr const char* unexplained = "seen only in the profile";

    Entry withCount(Entry entry, std::optional<Count> count) const
    {
        entry.count = count;
        entry.note = count ? nameOf(count->basis) : m_counts.empty() ? "" : "unknown";
        return entry;
    }

    Entry entryOf(NodeId node, std::optional<Count> count, std::string detail = {}) const
    {
        const std::string distinction = m_document.distinctionOf(node);
        if (!distinction.empty())
            detail = detail.empty() ? distinction : distinction + " · " + detail;
        return withCount({.node = node, .label = m_document.labelOf(node), .detail = std::move(detail)}, count);
    }

    /// The times that the caller of a dispatched call entered one of its `targets`.
    std::optional<Count> entered(EdgeId call, const std::vector<NodeId>& targets, NodeId target) const
    {
        const NodeId caller = m_graph.edges[call].from;
        if (const auto count = m_counts.between(caller, target))
            return count;
        if (const auto count = m_counts.of(target); count && count->value == 0)
            return count;
        // With no arc the answer is 0 only where the target was watched and the other arcs account for every call.
        const auto total = m_counts.of(call);
        Count explained;
        for (const Arc& arc : m_counts.arcsFrom(caller)) {
            if (std::ranges::binary_search(targets, arc.to))
                explained = explained + arc.count;
        }
        if (total && (total->value == 0 || m_counts.of(target)) && explained.value >= total->value)
            return Count{0, total->basis};
        return std::nullopt;
    }

    /// The calls that name the function, and those that reach it through a slot above it.
    std::map<NodeId, std::vector<EdgeId>> callsByCaller() const
    {
        std::map<NodeId, std::vector<EdgeId>> calls;
        std::set<NodeId> seen{m_node};
        for (std::vector<NodeId> pending{m_node}; !pending.empty();) {
            const NodeId slot = pending.back();
            pending.pop_back();
            for (const EdgeId id : m_graph.edgesTo(slot)) {
                const Edge& edge = m_graph.edges[id];
                const bool reaches = !edge.targets || std::ranges::binary_search(*edge.targets, m_node);
                if (edge.kind != EdgeKind::Calls) {
                    if (seen.insert(edge.from).second)
                        pending.push_back(edge.from);
                } else if (slot == m_node || (edge.dispatched() && reaches && !m_graph.nodes[m_node].abstract)) {
                    calls[edge.from].push_back(id);
                }
            }
        }
        return calls;
    }

    Entry callerEntry(NodeId caller, const std::vector<EdgeId>& calls) const
    {
        std::vector<std::string> ways;
        std::optional<Count> sum = Count{};
        for (const EdgeId id : calls) {
            const Edge& call = m_graph.edges[id];
            ways.push_back(call.to == m_node ? detailOf(call)
                                             : joined({"via " + m_document.labelOf(call.to), linesOf(call)}));
            const bool narrowed = call.dispatched() && !m_graph.nodes[m_node].abstract;
            const auto count = narrowed ? entered(id, targetsOf(m_graph, call), m_node) : m_counts.of(id);
            sum = sum && count ? std::optional(*sum + *count) : std::nullopt;
        }
        // An arc holds all the ways at once.
        const auto arc = m_counts.between(caller, m_node);
        return entryOf(caller, arc ? arc : sum, joined(std::move(ways)));
    }

    Branch callBranch(EdgeId id) const
    {
        const Edge& call = m_graph.edges[id];
        Branch branch{entryOf(call.to, m_counts.of(id), detailOf(call))};
        const auto targets = call.dispatched() ? targetsOf(m_graph, call) : std::vector<NodeId>();
        if (targets.empty() || targets == std::vector{call.to})
            return branch;

        Count sum;
        for (const NodeId target : targets) {
            if (m_graph.nodes[target].abstract)
                continue;
            branch.children.push_back(entryOf(target, entered(id, targets, target)));
            sum = sum + branch.children.back().count.value_or(Count{});
        }
        const std::uint64_t total = branch.entry.count.value_or(Count{}).value;
        for (Entry& child : branch.children) {
            if (!child.count || child.count->value == 0)
                continue;
            // An arc does not say which of the caller's calls it came by.
            if (sum.value > total)
                child.note = "by any call";
            else if (child.count->basis != Basis::Estimated)
                child.note = shareOf(child.count->value, total);
        }
        return branch;
    }

    static std::string shareOf(std::uint64_t part, std::uint64_t whole)
    {
        const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
        if (part != whole && percent > 99)
            return "> 99 %";
        return percent < 1 ? "< 1 %" : fmt::format("{:.0f} %", percent);
    }

    Branch fillerBranch(EdgeId id) const
    {
        const NodeId filler = m_graph.edges[id].to;
        Branch branch{entryOf(filler, m_counts.of(id))};
        for (const NodeId slot : fillersOf(m_graph, filler)) {
            for (const EdgeId below : m_graph.edgesFrom(slot)) {
                const Edge& edge = m_graph.edges[below];
                if (edge.kind != EdgeKind::Calls)
                    branch.children.push_back(
                        entryOf(edge.to, m_counts.of(below),
                                fmt::format("{} {}", nameOf(edge.kind), m_document.labelOf(slot))));
            }
        }
        return branch;
    }

    /// A section with no branches is left out, unless it has something to say `whenEmpty`.
    void addSection(const char* heading, std::vector<Branch> branches, const char* whenEmpty = nullptr)
    {
        if (branches.empty() && whenEmpty == nullptr)
            return;
        m_entries.push_back({.kind = Entry::Kind::Heading, .label = heading});
        if (branches.empty())
            m_entries.push_back({.kind = Entry::Kind::Remark, .label = whenEmpty, .indent = 1});

        const auto inLibrary = [this](const Entry& entry) { return entry.node && m_graph.nodes[*entry.node].library; };
        const std::size_t hidden = std::erase_if(branches, [&](const Branch& branch) {
            return !m_showLibrary && inLibrary(branch.entry) && std::ranges::all_of(branch.children, inLibrary);
        });
        std::ranges::sort(branches, comesFirst, &Branch::entry);
        for (Branch& branch : branches) {
            m_entries.emplace_back(std::move(branch.entry)).indent = 1;
            std::ranges::sort(branch.children, comesFirst);
            for (Entry& child : branch.children)
                m_entries.emplace_back(std::move(child)).indent = 2;
        }
        if (hidden != 0) {
            m_entries.push_back({.kind = Entry::Kind::HiddenLibrary,
                                 .label = withCommas(hidden) + " hidden in the standard library",
                                 .note = "show",
                                 .indent = 1});
        }
    }

    const Document& m_document;
    const Graph& m_graph;
    const Counts& m_counts;
    NodeId m_node;
    bool m_showLibrary;
    std::vector<Entry> m_entries;
};

} // namespace

std::vector<Entry> callersOf(const Document& document, const Counts& counts, NodeId node, bool showLibrary)
{
    return Lister(document, counts, node, showLibrary).callers();
}

std::vector<Entry> calleesOf(const Document& document, const Counts& counts, NodeId node, bool showLibrary)
{
    return Lister(document, counts, node, showLibrary).callees();
}

} // namespace arcscope
