#include "core/merge/gmon/Inlining.h"

#include "core/support/Sorted.h"

namespace arcscope {

Inlining::Inlining(ProfiledCode& code, DebugInfo& debugInfo, const RoutineNodes& nodes, const MergeContext& context,
                   Routes& routes)
    : m_code(code), m_debugInfo(debugInfo), m_nodes(nodes), m_context(context), m_routes(routes)
{
    for (const RoutineId routine : code.executable().routines().ids()) {
        const std::optional<NodeId> node = nodes.nodeOf(routine);
        m_hasClones |= node && !context.graph().nodes[*node].native && isClone(code[routine]);
    }
}

/// GCC records no symbol for a C++ function with internal linkage, so that is sought among the caller's callees.
std::optional<NodeId> Inlining::identify(const InlinedBody& body, NodeId caller)
{
    const Graph& graph = m_context.graph();
    const std::span<const NodeId> named = m_context.nodesNamed(body.symbol);
    const auto definedThere = [&](NodeId node) { return isDefinedAt(graph, node, body.declaration); };
    const auto called = [&](NodeId node) { return node == caller || m_routes.mayEnter(caller, node); };
    if (named.size() == 1 && (body.symbol.starts_with("_Z") || definedThere(named.front())))
        return named.front();
    if (const auto found = std::ranges::find_if(named, called); found != named.end())
        return *found;
    for (const EdgeId id : graph.edgesFrom(caller)) {
        if (graph.edges[id].kind != EdgeKind::Calls)
            continue;
        for (const NodeId target : targetsOf(graph, graph.edges[id])) {
            if (definedThere(target))
                return target;
        }
    }
    if (const auto found = std::ranges::find_if(named, definedThere); found != named.end())
        return *found;
    return named.size() == 1 ? std::optional(named.front()) : std::nullopt;
}

bool Inlining::Body::holds(Address address) const
{
    return std::ranges::any_of(code, [&](AddressRange range) { return range.contains(address); });
}

std::span<const Inlining::Body> Inlining::bodiesIn(RoutineId routine)
{
    const auto [known, isNew] = m_bodies.try_emplace(routine);
    std::vector<Body>& bodies = known->second;
    const std::optional<NodeId> host = m_nodes.nodeOf(routine);
    if (!isNew || !host)
        return bodies;
    for (InlinedBody& body : m_debugInfo.inlinedIn(m_code[routine])) {
        // A function that the graph lacks counts as a part of the one around it.
        const NodeId caller = body.parent ? bodies[*body.parent].node : *host;
        bodies.push_back({identify(body, caller).value_or(caller), std::move(body.code), body.parent});
    }
    return bodies;
}

/// Innermost first, ending with the routine's own function.
std::vector<NodeId> Inlining::framesAt(RoutineId routine, Address address)
{
    const std::span<const Body> bodies = bodiesIn(routine);
    std::optional<std::size_t> innermost;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (bodies[i].holds(address))
            innermost = i;
    }
    std::vector<NodeId> frames;
    for (auto at = innermost; at; at = bodies[*at].parent)
        frames.push_back(bodies[*at].node);
    if (const std::optional<NodeId> host = m_nodes.nodeOf(routine))
        frames.push_back(*host);
    return frames;
}

bool Inlining::isForeign(RoutineId routine, Address address)
{
    const std::vector<NodeId> frames = framesAt(routine, address);
    return std::ranges::adjacent_find(frames, std::not_equal_to()) != frames.end();
}

std::span<const Inlining::Call> Inlining::callsLostIn(NodeId host)
{
    if (const auto known = m_lost.find(host); known != m_lost.end())
        return known->second;
    std::vector<Call> lost;
    bool optimised = false;
    bool described = true;
    for (const RoutineId routine : m_nodes.routinesOf(host)) {
        const std::optional<bool> known = m_debugInfo.isOptimised(m_code[routine]);
        optimised |= known.value_or(true);
        described &= known.has_value();
        const std::span<const Body> bodies = bodiesIn(routine);
        for (const Body& body : bodies) {
            const NodeId caller = body.parent ? bodies[*body.parent].node : host;
            // A function also lies within itself when one variant or part of it is inlined into another.
            if (caller != body.node || m_routes.mayEnter(caller, caller))
                lost.push_back({caller, body.node});
        }
    }
    if (optimised && m_code.decodable())
        compareWithGraph(host, lost);
    for (const RoutineId routine : m_nodes.routinesOf(host))
        doubtSharedCalls(routine, lost);
    if (!described && m_code.decodable())
        doubtDispatch(host, lost);
    return m_lost[host] = std::move(lost);
}

/// The optimiser merges like calls of different inlined bodies into one instruction, which DWARF gives to one of them.
/// That shows as a body with no branch to one of its callees, while the routine has some elsewhere.
void Inlining::doubtSharedCalls(RoutineId routine, std::vector<Call>& lost)
{
    const std::span<const Body> bodies = bodiesIn(routine);
    if (bodies.empty())
        return;
    HashMap<NodeId, std::vector<Address>> branchesTo;
    for (const Branch& branch : m_code.branchesOf(routine)) {
        const std::optional<RoutineId> callee = m_code.destinationOf(branch);
        if (const std::optional<NodeId> node = callee ? m_nodes.nodeOf(*callee) : std::nullopt)
            branchesTo[*node].push_back(branch.instruction.start);
    }
    const Graph& graph = m_context.graph();
    for (const Body& body : bodies) {
        for (const EdgeId id : graph.edgesFrom(body.node)) {
            const auto found = branchesTo.find(graph.edges[id].to);
            if (found == branchesTo.end() ||
                std::ranges::any_of(found->second, [&](Address at) { return body.holds(at); }))
                continue;
            lost.push_back({body.node, found->first});
            for (const Address at : found->second)
                lost.push_back({framesAt(routine, at).front(), found->first});
        }
    }
}

/// An optimiser may inline the target of a dispatched call. When it only guesses a virtual call's target it keeps the
/// indirect call as well, so in optimised code nothing but DWARF rules that out.
void Inlining::doubtDispatch(NodeId host, std::vector<Call>& lost)
{
    const Graph& graph = m_context.graph();
    std::vector<NodeId> hosted{host};
    for (const Call& call : lost)
        hosted.push_back(call.to);
    sortUnique(hosted);
    std::vector<EdgeId> calls;
    for (const NodeId caller : hosted)
        std::ranges::copy_if(graph.edgesFrom(caller), std::back_inserter(calls),
                             [&](EdgeId id) { return graph.edges[id].dispatched(); });
    std::ptrdiff_t branches = 0;
    for (const RoutineId routine : m_nodes.routinesOf(host))
        branches += std::ranges::count_if(m_code.branchesOf(routine), &Branch::indirect);

    for (const EdgeId id : calls) {
        const Edge& call = graph.edges[id];
        if (branches >= std::ssize(calls) && (!m_hasClones || call.dispatch != Dispatch::Virtual))
            continue;
        for (const NodeId target : targetsOf(graph, call)) {
            if (!graph.nodes[target].abstract)
                lost.push_back({call.from, target});
        }
    }
}

void Inlining::compareWithGraph(NodeId host, std::vector<Call>& lost)
{
    struct Balance {
        std::ptrdiff_t spareBranches = 0;
        std::vector<NodeId> callers;
    };
    HashMap<NodeId, Balance> balances;
    for (const RoutineId routine : m_nodes.routinesOf(host)) {
        for (const Branch& branch : m_code.branchesOf(routine)) {
            const std::optional<RoutineId> callee = m_code.destinationOf(branch);
            if (!callee || m_nodes.continues(routine, *callee))
                continue;
            for (const NodeId node : m_nodes.nodesOf(*callee))
                ++balances[node].spareBranches;
        }
    }

    const Graph& graph = m_context.graph();
    HashSet<NodeId> hosted;
    std::vector<NodeId> pending;
    const auto takeIn = [&](NodeId node) {
        if (hosted.insert(node).second)
            pending.push_back(node);
    };
    takeIn(host);
    // Each inlined copy needs branches of its own. Where copies share one, DWARF names only one of them.
    HashMap<NodeId, std::ptrdiff_t> copies{{host, 1}};
    for (const Call& call : lost) {
        takeIn(call.to);
        ++copies[call.to];
    }
    while (!pending.empty()) {
        const NodeId caller = pending.back();
        pending.pop_back();
        for (const EdgeId id : graph.edgesFrom(caller)) {
            const Edge& edge = graph.edges[id];
            if (edge.kind != EdgeKind::Calls || edge.dispatch != Dispatch::Direct || graph.nodes[edge.to].native)
                continue;
            Balance& balance = balances[edge.to];
            balance.callers.push_back(caller);
            balance.spareBranches -=
                std::max<std::ptrdiff_t>(std::ssize(edge.sites), 1) * std::max<std::ptrdiff_t>(copies[caller], 1);
            if (balance.spareBranches >= 0)
                continue;
            for (const NodeId from : std::exchange(balance.callers, {}))
                lost.push_back({from, edge.to});
            // DWARF lists every inlined body that has code, so with it only functions that vanished are followed.
            if (m_nodes.routinesOf(edge.to).empty() ||
                !m_debugInfo.isOptimised(m_code[m_nodes.routinesOf(host).front()]).has_value())
                takeIn(edge.to);
        }
    }
}

std::vector<NodeId> Inlining::authorsOf(RoutineId routine, Address branch, RoutineId callee)
{
    std::vector<NodeId> frames = framesAt(routine, branch);
    const std::span<const NodeId> entered = m_nodes.nodesOf(callee);
    if (frames.empty())
        return frames;
    const auto calls = [&](NodeId caller) {
        return std::ranges::any_of(entered, [&](NodeId node) { return m_routes.mayEnter(caller, node); });
    };
    // Where the head of the callee was inlined, the function around it made the call.
    while (frames.size() > 1 && frames.front() == m_nodes.nodeOf(callee) &&
           (isFragment(m_code[callee]) || !calls(frames.front())))
        frames.erase(frames.begin());
    const bool described = m_debugInfo.isOptimised(m_code[routine]).has_value();
    if (described && calls(frames.front()))
        return {frames.front()};

    std::vector<NodeId> authors;
    for (const NodeId host : m_nodes.nodesOf(routine)) {
        if (calls(host))
            authors.push_back(host);
        for (const Call& call : callsLostIn(host)) {
            if (calls(call.to) && !(call.to == m_nodes.nodeOf(callee) && isFragment(m_code[callee])))
                authors.push_back(call.to);
        }
    }
    sortUnique(authors);
    return authors.empty() ? std::vector{frames.front()} : authors;
}

} // namespace arcscope
