#include "core/merge/gmon/Callers.h"

#include "core/merge/gmon/ReturnWindows.h"

#include <algorithm>
#include <map>

namespace arcscope {
namespace {

/// How often each routine was entered with one recorded return address.
using Entries = std::map<RoutineId, std::uint64_t>;

/// An instruction that may have led into a callee.
struct Origin {
    RoutineId routine{};
    Branch branch;
};

/// A function of the source that may have made a call.
struct Claim {
    std::optional<NodeId> caller;
    Route route = Route::Unknown;
    bool continues = false;           ///< it is the callee itself, going on in another routine
    std::uint64_t limit = UINT64_MAX; ///< a routine jumps away no more often than it is entered
};

class Attribution {
public:
    Attribution(const FittedGmon& profile, const ProfiledProgram& program)
        : m_program(program), m_code(program.code), m_windows(profile)
    {
    }

    void addSite(Address from, const Entries& entries)
    {
        const std::vector<Origin> origins = originsAt(from, entries);
        for (const auto& [callee, count] : entries)
            addCalls(fitting(origins, callee, from), callee, {count}, entries);
    }

    std::vector<ObservedArc> arcs() && { return std::move(m_arcs); }

private:
    std::vector<Origin> originsAt(Address from, const Entries& entries)
    {
        std::vector<Origin> origins;
        const AddressRange window = m_windows.around(from);
        for (const RoutineId routine : m_windows.callersAt(from)) {
            const std::span<const Branch> branches = m_code.branchesOf(routine);
            auto branch =
                std::ranges::lower_bound(branches, window.start, {}, [](const Branch& b) { return b.instruction.end; });
            for (; branch != branches.end() && branch->instruction.end < window.end; ++branch) {
                if (branch->call)
                    origins.push_back({routine, *branch});
            }
        }
        std::vector<RoutineId> reached;
        const auto addJumps = [&](RoutineId routine) {
            if (std::ranges::find(reached, routine) != reached.end())
                return;
            reached.push_back(routine);
            for (const Branch& branch : m_code.branchesOf(routine)) {
                if (!branch.call)
                    origins.push_back({routine, branch});
            }
        };
        for (const auto& [routine, count] : entries)
            addJumps(routine);
        // The profile does not say whether a routine with no hook was entered, so it may have been.
        for (std::size_t next = 0; next < origins.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
            const std::optional<RoutineId> routine = m_code.destinationOf(origins[next].branch);
            if (routine && !m_code.hookOf(*routine) && !isThunk(m_code[*routine]))
                addJumps(*routine);
        }
        return origins;
    }

    bool goesInto(const Branch& branch, RoutineId callee)
    {
        const std::optional<RoutineId> routine = m_code.destinationOf(branch);
        return routine == callee || (routine && isThunk(m_code[*routine]) && !m_code.hookOf(*routine) &&
                                     m_program.nodes.continues(*routine, callee));
    }

    /// Whether the graph lets the source of an indirect branch dispatch to the callee.
    bool mayDispatch(const Origin& origin, RoutineId callee)
    {
        for (const NodeId author :
             m_program.inlining.authorsOf(origin.routine, origin.branch.instruction.start, callee)) {
            for (const NodeId node : m_program.nodes.nodesOf(callee)) {
                if (std::ranges::any_of(m_program.routes.callsInto(author, node),
                                        [&](EdgeId id) { return graph().edges[id].dispatched(); }))
                    return true;
            }
        }
        return false;
    }

    /// The origins with the best evidence.
    std::vector<Origin> fitting(std::span<const Origin> origins, RoutineId callee, Address from)
    {
        std::vector<Origin> found;
        const auto collect = [&](auto fits) {
            std::ranges::copy_if(origins, std::back_inserter(found), fits);
            return !found.empty();
        };
        const bool addressable = !isClone(m_code[callee]);
        if (collect([&](const Origin& o) {
                return o.branch.indirect() ? addressable && mayDispatch(o, callee) : goesInto(o.branch, callee);
            }) ||
            collect([](const Origin& o) { return o.branch.indirect() && o.branch.call; }) ||
            collect([&](const Origin& o) { return o.branch.indirect() && o.routine != callee; }))
            return found;
        // A library function that ends in a jump to its callback leaves its own caller's return address.
        if (std::ranges::any_of(origins, [](const Origin& o) { return !o.branch.import.empty(); }))
            return found;

        // The code tells nothing, so the graph alone picks among the routines in the window.
        std::vector<Origin> nearby;
        for (const RoutineId routine : m_windows.callersAt(from)) {
            const Address at = std::max(m_windows.around(from).start - 1, m_code[routine].code.start);
            nearby.push_back({routine, {{at, at}, true}});
            const std::optional<NodeId> caller = m_program.nodes.nodeOf(routine);
            if (caller && m_program.routes.mayEnter(*caller, *m_program.nodes.nodeOf(callee)))
                found.push_back(nearby.back());
        }
        return found.empty() ? nearby : found;
    }

    std::vector<Claim> claimsOf(std::span<const Origin> origins, RoutineId callee, const Entries& entries)
    {
        std::vector<Claim> claims;
        const auto add = [&](const Claim& claim) {
            const auto same = std::ranges::find_if(
                claims, [&](const Claim& c) { return c.caller == claim.caller && c.continues == claim.continues; });
            if (same == claims.end()) {
                claims.push_back(claim);
            } else {
                same->route = same->route == claim.route ? claim.route : Route::Unknown;
                same->limit = std::max(same->limit, claim.limit);
            }
        };
        for (const auto& [routine, branch] : origins) {
            Claim claim;
            if (m_code.decodable())
                claim.route = branch.indirect() ? Route::Dispatched : Route::Direct;
            if (const auto entered = entries.find(routine); !branch.call && entered != entries.end())
                claim.limit = entered->second;
            if (claim.route != Route::Dispatched && m_program.nodes.continues(routine, callee) &&
                !m_program.inlining.isForeign(routine, branch.instruction.start)) {
                // A thunk with no hook leaves this arc as the only record of the call.
                claim.continues = !isThunk(m_code[routine]) || m_code.hookOf(routine) || !m_code.decodable();
                add(claim);
                continue;
            }
            const std::vector<NodeId> authors = m_program.inlining.authorsOf(routine, branch.instruction.start, callee);
            if (authors.empty())
                add(claim);
            for (const NodeId author : authors) {
                claim.caller = author;
                add(claim);
            }
        }
        return claims;
    }

    void addCalls(std::span<const Origin> origins, RoutineId callee, Count count, const Entries& entries)
    {
        std::vector<Claim> claims = claimsOf(origins, callee, entries);
        // A thunk or variant hands on every call that it gets, so its share is known.
        const auto onward =
            std::ranges::find_if(claims, [](const Claim& c) { return c.continues && c.limit != UINT64_MAX; });
        if (claims.size() > 1 && onward != claims.end() && !isFragment(m_code[callee])) {
            count = {count.value - std::min(count.value, onward->limit), Basis::Derived};
            claims.erase(onward);
            if (count.value == 0)
                return;
        }
        if (claims.empty())
            claims.emplace_back();
        // Where the limits leave no slack, each is the count.
        Count limits;
        for (const Claim& claim : claims)
            limits = limits + Count{claim.limit};
        if (claims.size() > 1)
            count.basis = std::max(count.basis, limits == Count{count.value} ? Basis::Derived : Basis::Estimated);
        std::ranges::sort(claims, {}, [](const Claim& c) { return std::tuple(c.limit, c.caller, c.continues); });
        for (std::size_t i = 0; i < claims.size(); ++i) {
            const std::size_t left = claims.size() - i;
            const std::uint64_t fair = count.basis == Basis::Estimated ? count.value / left : count.value;
            const std::uint64_t share = left == 1 ? count.value : std::min(claims[i].limit, fair);
            count.value -= share;
            if (!claims[i].continues)
                addArc(claims[i], callee, {share, count.basis});
        }
    }

    void addArc(const Claim& claim, RoutineId callee, Count count)
    {
        // Identical functions may share a routine.
        const std::span<const NodeId> all = m_program.nodes.nodesOf(callee);
        std::vector<NodeId> entered;
        std::ranges::copy_if(all, std::back_inserter(entered), [&](NodeId node) {
            return claim.caller && m_program.routes.mayEnter(*claim.caller, node);
        });
        std::optional<NodeId> caller = claim.caller;
        if (entered.empty()) {
            entered.assign(all.begin(), all.end());
            if (!caller || (graph().nodes[*caller].native && !isWatched(*caller)))
                caller = libraryCallerOf(entered.front());
        }
        if (entered.size() > 1)
            count.basis = Basis::Estimated;
        for (const NodeId node : entered)
            m_arcs.push_back({caller, node, node == entered.front() ? count : unrecorded, claim.route});
    }

    bool isWatched(NodeId node) const
    {
        return std::ranges::any_of(m_program.nodes.routinesOf(node),
                                   [this](RoutineId routine) { return m_code.hookOf(routine).has_value(); });
    }

    /// The library function that the callee is handed to, when there is only one.
    std::optional<NodeId> libraryCallerOf(NodeId callee) const
    {
        std::vector<NodeId> callers;
        for (const EdgeId id : graph().edgesTo(callee)) {
            if (graph().edges[id].dispatch == Dispatch::Callback)
                callers.push_back(graph().edges[id].from);
        }
        return callers.size() == 1 && !graph().nodes[callee].entry ? std::optional(callers.front()) : std::nullopt;
    }

    const Graph& graph() const { return m_program.context.graph(); }

    const ProfiledProgram& m_program;
    ProfiledCode& m_code;
    ReturnWindows m_windows;
    std::vector<ObservedArc> m_arcs;
};

} // namespace

std::vector<ObservedArc> attributeArcs(const FittedGmon& profile, const ProfiledProgram& program)
{
    std::map<Address, Entries> sites;
    for (const Gmon::Arc& arc : profile.gmon.arcs) {
        if (const std::optional<RoutineId> callee = profile.calleeOf(arc); callee && arc.count > 0) {
            std::uint64_t& count = sites[arc.from][*callee];
            count = (Count{count} + Count{arc.count}).value;
        }
    }
    Attribution attribution(profile, program);
    for (const auto& [from, entries] : sites) {
        program.context.job().throwIfStopped();
        attribution.addSite(from, entries);
    }
    return std::move(attribution).arcs();
}

} // namespace arcscope
