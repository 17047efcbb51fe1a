#include "core/link/HandOn.h"
#include "core/merge/Remainders.h"
#include "core/merge/Routes.h"
#include "core/merge/llvm/BodyFlow.h"

#include <set>

// Within a function, as much leaves each block as enters it, unless a call on the way never came back. So first the
// functions are found that this run may have left by exit, longjmp or an exception, and calls of those break the
// balance. Between functions, the calls of one that only known calls can enter add up to its entries. Both rules are
// applied until nothing more follows. What is still unknown is then estimated as if every call had returned.

namespace arcscope {
namespace {

enum class BodyId : std::uint32_t {};
enum class SiteId : std::uint32_t {};

/// After these no profile is written, so in this run they were not called.
bool isFatal(std::string_view symbol)
{
    return symbol == "abort" || symbol == "_exit" || symbol == "_Exit" || symbol == "__stack_chk_fail" ||
           symbol == "_ZSt9terminatev" || symbol.find("assert") != std::string_view::npos;
}

struct Site {
    BodyId body{};
    facts::Step step;
    std::optional<BodyId> callee;
    bool handsOn = false;
    bool shadow = false; ///< in an inlined copy of a function whose own body has the count
};

struct BodyState {
    NodeId node{};
    std::size_t firstSite = 0;
    std::size_t mappedSites = 0; ///< those of its map come first
    std::vector<SiteId> callers;
    std::optional<Count> entries;
    ChartCounts chart;
    bool closed = false; ///< only its `callers` enter it
    bool escapes = false;
};

class Derivation {
public:
    Derivation(const std::vector<MeasuredBody>& bodies, const MergeContext& context)
        : m_bodies(bodies), m_context(context), m_graph(context.graph()), m_modules(context.inputs().modules),
          m_routes(m_graph), m_bodiesOf(m_graph.nodes.size())
    {
    }

    Observations run(bool wholeProgram) &&
    {
        indexBodies();
        addSites();
        closeBodies(wholeProgram);
        findEscapes();
        for (const BodyId body : m_states.ids())
            m_pending.insert(body);
        while (!m_pending.empty())
            update(m_pending.extract(m_pending.begin()).value());
        estimateTheRest();
        return observations();
    }

private:
    const MeasuredBody& given(BodyId body) const { return m_bodies[indexOf(body)]; }
    const facts::Function& functionOf(BodyId body) const
    {
        return m_modules[given(body).module].functions[given(body).function];
    }

    auto sitesOf(BodyId body) const
    {
        const auto next = static_cast<BodyId>(indexOf(body) + 1);
        std::vector<SiteId> sites;
        for (std::size_t site = m_states[body].firstSite;
             site < (m_states.has(next) ? m_states[next].firstSite : m_sites.size()); ++site)
            sites.push_back(static_cast<SiteId>(site));
        return sites;
    }

    void indexBodies()
    {
        for (const MeasuredBody& body : m_bodies) {
            const BodyId id = m_states.add({m_context.nodeOf(body.module, body.function)});
            if (body.entries)
                m_states[id].entries = Count{*body.entries, body.basis};
            m_bodiesOf[m_states[id].node].push_back(id);
        }
        for (const ModuleId module : m_modules.ids()) {
            for (const facts::Function& function : m_modules[module].functions) {
                if (function.aliasee && function.linkage != facts::Linkage::Internal)
                    m_aliases.try_emplace(function.symbol, m_modules[module].functions[*function.aliasee].symbol);
            }
        }
    }

    std::optional<BodyId> bodyNamed(ModuleId module, facts::FunctionId id) const
    {
        const auto& functions = m_modules[module].functions;
        const facts::Function& function = functions[functions[id].aliasee.value_or(id)];
        const bool isLocal = function.linkage == facts::Linkage::Internal;
        const auto alias = isLocal ? m_aliases.end() : m_aliases.find(function.symbol);
        for (const BodyId body : m_bodiesOf[m_context.nodeOf(module, id)]) {
            if (functionOf(body).symbol == (alias == m_aliases.end() ? function.symbol : alias->second) &&
                (!isLocal || given(body).module == module))
                return body;
        }
        return std::nullopt;
    }

    void addSite(BodyId body, const facts::Step& step)
    {
        const ModuleId module = given(body).module;
        Site site{body, step};
        if (const auto owner = step.caller == given(body).function ? std::nullopt : bodyNamed(module, step.caller))
            site.shadow = given(*owner).map != nullptr;
        if (step.callee) {
            site.callee = bodyNamed(module, *step.callee);
            site.handsOn = m_context.nodeOf(module, step.caller) == m_context.nodeOf(module, *step.callee) &&
                           handsOn(m_modules[module], step.caller, *step.callee);
        }
        const SiteId id = m_sites.add(site);
        m_calls.emplace_back();
        if (site.callee && !site.shadow)
            m_states[*site.callee].callers.push_back(id);
    }

    /// Calls that are in no map come from the facts: all of a body without one, and those that were inlined.
    void addSites()
    {
        HashSet<std::pair<ModuleId, facts::FunctionId>> inMaps;
        for (const MeasuredBody& body : m_bodies) {
            for (const auto& steps :
                 body.map ? std::span(body.map->steps) : std::span<const std::vector<facts::Step>>()) {
                for (const facts::Step& step : steps) {
                    if (step.kind != facts::Step::Kind::Counter)
                        inMaps.insert({body.module, step.caller});
                }
            }
        }
        IdVector<BodyId, std::set<std::pair<facts::Location, std::optional<facts::FunctionId>>>> unmapped(
            m_states.size());
        for (const ModuleId module : m_modules.ids()) {
            const auto add = [&](facts::FunctionId caller, facts::Location at, std::optional<facts::FunctionId> callee,
                                 bool inlined) {
                const auto body = bodyNamed(module, caller);
                if (body && given(*body).module == module && (inlined || !inMaps.contains({module, caller})))
                    unmapped[*body].insert({at, callee});
            };
            for (const facts::Call& call : m_modules[module].calls)
                add(call.caller, call.location, call.callee, call.inlined);
            for (const facts::DispatchedCall& call : m_modules[module].dispatchedCalls)
                add(call.caller, call.location, std::nullopt, false);
        }
        for (const BodyId body : m_states.ids()) {
            m_states[body].firstSite = m_sites.size();
            for (std::size_t block = 0; given(body).map && block < given(body).map->steps.size(); ++block) {
                for (const facts::Step& step : given(body).map->steps[block]) {
                    if (step.kind != facts::Step::Kind::Counter)
                        addSite(body, step);
                }
            }
            m_states[body].mappedSites = m_sites.size() - m_states[body].firstSite;
            for (const auto& [location, callee] : unmapped[body])
                addSite(body, {.caller = given(body).function, .callee = callee, .location = location});
        }
    }

    void closeBodies(bool wholeProgram)
    {
        IdVector<NodeId, bool> taken(m_graph.nodes.size());
        for (const ModuleId module : m_modules.ids()) {
            const facts::Facts& facts = m_modules[module];
            for (const facts::FunctionId id : facts.functions.ids()) {
                if (facts.functions[id].addressTaken)
                    taken[m_context.nodeOf(module, id)] = true;
            }
            for (const facts::Vtable& vtable : facts.vtables) {
                for (const facts::Table& table : vtable.tables) {
                    for (const auto& entry : table.entries) {
                        if (entry)
                            taken[m_context.nodeOf(module, *entry)] = true;
                    }
                }
            }
        }
        for (const BodyId body : m_states.ids()) {
            BodyState& state = m_states[body];
            state.closed = !taken[state.node] && !m_graph.nodes[state.node].entry && !state.callers.empty() &&
                           (wholeProgram || functionOf(body).linkage == facts::Linkage::Internal);
        }
    }

    BodyFlow solve(BodyId body) const
    {
        const BodyState& state = m_states[body];
        return solveBody(given(body), state.entries, std::span(m_calls).subspan(state.firstSite, state.mappedSites));
    }

    void letEscape(SiteId site)
    {
        if (!std::exchange(m_calls[site].escapes, true))
            m_pending.insert(m_sites[site].body);
    }

    void findEscapes()
    {
        IdVector<NodeId, std::vector<SiteId>> outsideCalls(m_graph.nodes.size());
        for (const SiteId id : m_sites.ids()) {
            const Site& site = m_sites[id];
            if (site.callee || !site.step.callee)
                continue;
            const ModuleId module = given(site.body).module;
            const std::string& symbol = m_modules[module].functions[*site.step.callee].symbol;
            outsideCalls[m_context.nodeOf(module, *site.step.callee)].push_back(id);
            if ((site.step.kind != facts::Step::Kind::Call && !isFatal(symbol)) || symbol == "fork" ||
                symbol == "swapcontext")
                letEscape(id);
        }
        while (!m_pending.empty()) {
            const BodyId body = m_pending.extract(m_pending.begin()).value();
            if (m_states[body].escapes || !mayEscape(body))
                continue;
            m_states[body].escapes = true;
            std::ranges::for_each(m_states[body].callers, [this](SiteId site) { letEscape(site); });
            for (const Routes::Step& slot : m_routes.slotsAbove(m_states[body].node)) {
                for (const EdgeId id : m_graph.edgesTo(slot.slot)) {
                    const Edge& edge = m_graph.edges[id];
                    if (edge.kind == EdgeKind::Calls && edge.dispatch == Dispatch::Callback)
                        std::ranges::for_each(outsideCalls[edge.from], [this](SiteId site) { letEscape(site); });
                    else if (edge.dispatched())
                        letDispatchesEscape(edge.from);
                }
            }
        }
    }

    void letDispatchesEscape(NodeId caller)
    {
        if (!m_dispatchesEscape.insert(caller).second)
            return;
        for (const BodyId body : m_bodiesOf[caller]) {
            for (const SiteId site : sitesOf(body)) {
                if (!m_sites[site].step.callee)
                    letEscape(site);
            }
        }
    }

    /// Whether a call that escapes may have been made. A setjmp unbalances only its own function.
    bool mayEscape(BodyId body) const
    {
        const MeasuredBody& measured = given(body);
        if (isExactlyZero(m_states[body].entries) && measured.counters.empty())
            return false;
        const std::vector<std::optional<Count>> counts =
            measured.map ? solve(body).calls : std::vector<std::optional<Count>>();
        return std::ranges::any_of(sitesOf(body), [&](SiteId site) {
            const std::size_t index = indexOf(site) - m_states[body].firstSite;
            return m_calls[site].escapes && m_sites[site].step.kind != facts::Step::Kind::ForkingCall &&
                   (index >= counts.size() || !isExactlyZero(counts[index]));
        });
    }

    void learn(SiteId site, std::optional<Count> count)
    {
        if (!count || m_calls[site].count)
            return;
        m_calls[site].count = count;
        m_pending.insert(m_sites[site].body);
        if (m_sites[site].callee)
            m_pending.insert(*m_sites[site].callee);
    }

    void update(BodyId body)
    {
        m_context.job().throwIfStopped();
        BodyState& state = m_states[body];
        if (state.closed)
            balanceCallers(state);
        const std::vector<SiteId> sites = sitesOf(body);
        if (given(body).map) {
            BodyFlow flow = solve(body);
            for (std::size_t index = 0; index < flow.calls.size(); ++index)
                learn(sites[index], flow.calls[index]);
            m_pending.erase(body);
            state.chart = std::move(flow.chart);
            if (!state.entries && (state.entries = state.chart.front()))
                m_pending.insert(body);
            if (std::ranges::any_of(sites, [&](SiteId site) { return m_sites[site].callee == body; }) &&
                balanceIfClosed(state))
                m_pending.insert(body);
        }
        if (isExactlyZero(state.entries)) {
            for (const SiteId site : sites)
                learn(site, Count{0, Basis::Derived});
        }
    }

    bool balanceIfClosed(BodyState& state) { return state.closed && balanceCallers(state); }

    /// Returns whether anything followed.
    bool balanceCallers(BodyState& state)
    {
        Count known{0, Basis::Derived};
        std::vector<SiteId> unknown;
        for (const SiteId site : state.callers) {
            // An optimiser may have removed a call that no map shows.
            const MeasuredBody& caller = given(m_sites[site].body);
            known = known + m_calls[site].count.value_or(Count{});
            if (!m_calls[site].count) {
                unknown.push_back(site);
                known = known + (m_modules[caller.module].optimised && !caller.map ? unrecorded : Count{});
            }
        }
        if (!state.entries) {
            if (unknown.empty())
                state.entries = known;
            return unknown.empty();
        }
        if (unknown.empty() || known.value > state.entries->value ||
            (unknown.size() > 1 && known.value < state.entries->value))
            return false;
        for (const SiteId site : unknown)
            learn(site, Count{state.entries->value - known.value, std::max(known.basis, state.entries->basis)});
        return true;
    }

    void estimateTheRest()
    {
        for (CallState& call : m_calls)
            call.escapes = false;
        const auto guess = [](std::optional<Count>& count, std::optional<Count> about) {
            if (!count && about)
                count = Count{about->value, Basis::Estimated};
        };
        for (const BodyId body : m_states.ids()) {
            BodyState& state = m_states[body];
            if (!given(body).map)
                continue;
            const BodyFlow flow = solve(body);
            guess(state.entries, flow.chart.front());
            for (const flow::EdgeId edge : state.chart.ids())
                guess(state.chart[edge], flow.chart[edge]);
            for (std::size_t index = 0; index < flow.calls.size(); ++index) {
                const auto site = static_cast<SiteId>(state.firstSite + index);
                guess(m_calls[site].count, flow.calls[index]);
                if (const auto carried = m_sites[site].step.carried)
                    guess(m_calls[site].count, Count{*carried});
            }
        }
    }

    /// Returns whether the targets account for every call.
    bool observeDispatch(Observations& seen, SiteId id, std::size_t number, NodeId from,
                         std::optional<Position> at) const
    {
        const MeasuredBody& body = given(m_sites[id].body);
        const std::optional<Count> count = m_calls[id].count;
        Count recorded;
        Count named;
        const bool hasTargets = number < body.targets.size();
        for (std::size_t i = 0; hasTargets && i < body.targets[number].size(); ++i)
            recorded = recorded + Count{body.targets[number][i].second};
        // A site drops targets when it has too many, and then its counts no longer add up.
        const bool whole = isExact(count) && count->value == recorded.value;
        for (std::size_t i = 0; hasTargets && i < body.targets[number].size(); ++i) {
            if (const auto& [to, calls] = body.targets[number][i]; to) {
                seen.arcs.push_back({from, *to, {calls, whole ? body.basis : Basis::Estimated}, Route::Dispatched, at});
                named = named + Count{calls};
            }
        }
        const Count all = count.value_or(recorded + unrecorded);
        seen.strayCalls.push_back({from, at, {all.value - std::min(all.value, named.value), all.basis}});
        return whole;
    }

    void observeCalls(Observations& seen, BodyId body, IdVector<NodeId, bool>& unresolved) const
    {
        const ModuleId module = given(body).module;
        std::size_t dispatches = 0;
        for (const SiteId id : sitesOf(body)) {
            const Site& site = m_sites[id];
            const NodeId from = m_context.nodeOf(module, site.step.caller);
            const auto at = m_context.positionOf(module, site.step.location);
            if (site.shadow || site.handsOn)
                continue;
            if (site.step.callee)
                seen.arcs.push_back({from, m_context.nodeOf(module, *site.step.callee),
                                     m_calls[id].count.value_or(unrecorded), Route::Direct, at});
            else if (!observeDispatch(seen, id, dispatches++, from, at))
                unresolved[from] = true;
        }
    }

    Observations observations() const
    {
        Observations seen;
        seen.nodes.resize(m_graph.nodes.size());
        IdVector<NodeId, bool> unresolved(m_graph.nodes.size());
        FlowCollector flows(m_context);
        for (const BodyId body : m_states.ids()) {
            const BodyState& state = m_states[body];
            observeCalls(seen, body, unresolved);
            ObservedNode& node = seen.nodes[state.node];
            node.dispatchesCounted = true;
            // A variant or a thunk that hands on is counted by the one that it hands on to.
            if (std::ranges::none_of(sitesOf(body), [&](SiteId site) { return m_sites[site].handsOn; }))
                node.entries = node.entries.value_or(Count{}) + state.entries.value_or(unrecorded);
            if (given(body).map && (!given(body).counters.empty() || !given(body).jumps.empty()))
                flows.add(given(body).module, given(body).map->chart, state.chart);
        }
        for (const NodeId node : seen.nodes.ids())
            seen.nodes[node].callsWatched = seen.nodes[node].outsideCallsWatched =
                seen.nodes[node].dispatchesCounted && !unresolved[node];
        seen.controlFlow = std::move(flows).finish();
        return seen;
    }

    const std::vector<MeasuredBody>& m_bodies;
    const MergeContext& m_context;
    const Graph& m_graph;
    const IdVector<ModuleId, facts::Facts>& m_modules;
    Routes m_routes;
    IdVector<BodyId, BodyState> m_states;
    IdVector<NodeId, std::vector<BodyId>> m_bodiesOf;
    HashMap<std::string_view, std::string_view> m_aliases;
    IdVector<SiteId, Site> m_sites;
    IdVector<SiteId, CallState> m_calls;
    HashSet<NodeId> m_dispatchesEscape;
    std::set<BodyId> m_pending;
};

} // namespace

Observations deriveArcs(const std::vector<MeasuredBody>& bodies, bool wholeProgram, const MergeContext& context)
{
    Observations seen = Derivation(bodies, context).run(wholeProgram);
    explainRemainders(seen, context.graph());
    return seen;
}

} // namespace arcscope
