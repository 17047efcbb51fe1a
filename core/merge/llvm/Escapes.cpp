#include "core/merge/llvm/CallNetwork.h"

namespace arcscope::derivation {
namespace {

/// After these no profile is written, so in this run they were not called.
bool isFatal(std::string_view symbol)
{
    return symbol == "abort" || symbol == "_exit" || symbol == "_Exit" || symbol == "__stack_chk_fail" ||
           symbol == "_ZSt9terminatev" || symbol.find("assert") != std::string_view::npos;
}

} // namespace

void CallNetwork::findEscapes()
{
    const bool caught = mayHaveCaught();
    IdVector<NodeId, std::vector<SiteId>> outsideCalls(m_graph.nodes.size());
    for (const SiteId id : m_sites.ids()) {
        const Site& site = m_sites[id];
        if (site.callee || !site.step.callee)
            continue;
        const ModuleId module = given(site.body).module;
        const std::string& symbol = m_modules[module].functions[*site.step.callee].symbol;
        outsideCalls[m_context.nodeOf(module, *site.step.callee)].push_back(id);
        const bool forks = symbol == "fork" || symbol == "swapcontext";
        m_forks |= forks;
        const bool onlyThrows =
            m_graph.nodes[m_states[site.body].node].library && symbol.find("throw") != std::string::npos;
        if ((site.step.kind != facts::Step::Kind::Call && !isFatal(symbol) && !onlyThrows) ||
            (caught && site.step.mayThrow) || forks)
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

/// An exception that nothing catches ends the program, and leaves no profile.
bool CallNetwork::mayHaveCaught() const
{
    return std::ranges::any_of(m_sites.ids(), [&](SiteId id) {
        const Site& site = m_sites[id];
        const BodyState& state = m_states[site.body];
        const MeasuredBody& body = given(site.body);
        if (!site.step.callee || m_graph.nodes[state.node].library || isExactlyZero(state.entries) ||
            m_modules[body.module].functions[*site.step.callee].symbol != "__cxa_begin_catch")
            return false;
        const std::vector<CallState> anyEscapes(state.mappedSites, {true});
        return indexOf(id) - state.firstSite >= state.mappedSites ||
               !isExactlyZero(solveBody(body, state.entries, anyEscapes).calls[indexOf(id) - state.firstSite]);
    });
}

void CallNetwork::letEscape(SiteId site)
{
    if (!std::exchange(m_calls[site].escapes, true))
        m_pending.insert(m_sites[site].body);
}

void CallNetwork::letDispatchesEscape(NodeId caller)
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
bool CallNetwork::mayEscape(BodyId body) const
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

} // namespace arcscope::derivation
