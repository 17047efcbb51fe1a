#include "core/merge/Remainders.h"
#include "core/merge/llvm/CallNetwork.h"

// Within a function, as much leaves each block as enters it, unless a call on the way never came back. So first the
// functions are found that this run may have left by exit, longjmp or an exception, and calls of those break the
// balance. Between functions, the calls of one that only known calls can enter add up to its entries. Both rules are
// applied until nothing more follows. What is still unknown is then estimated as if every call had returned.

namespace arcscope::derivation {

Observations CallNetwork::run(bool wholeProgram) &&
{
    indexBodies();
    addSites();
    closeBodies(wholeProgram);
    findEscapes();
    for (const BodyId body : m_states.ids())
        m_pending.insert(body);
    do {
        // In sweeps, so that a function with many callers is not gone over again for each of them.
        for (BodyId body{}; !m_pending.empty(); update(body)) {
            const auto next = m_pending.upper_bound(body);
            body = m_pending.extract(next == m_pending.end() ? m_pending.begin() : next).value();
        }
    } while (confirmBounds());
    poolCallsOfOneCaller();
    estimateTheRest();
    return observations();
}

BodyFlow CallNetwork::solve(BodyId body, Leaks leaks) const
{
    const BodyState& state = m_states[body];
    return solveBody(given(body), state.entries, std::span(m_calls).subspan(state.firstSite, state.mappedSites), leaks);
}

void CallNetwork::learn(SiteId site, std::optional<Count> count)
{
    if (!count || m_calls[site].count)
        return;
    m_calls[site].count = count;
    m_pending.insert(m_sites[site].body);
    if (m_sites[site].callee)
        m_pending.insert(*m_sites[site].callee);
}

void CallNetwork::update(BodyId body)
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
        if (!state.entries && state.chart.front()) {
            state.entries = state.chart.front();
            m_pending.insert(body);
        }
        if (std::ranges::any_of(sites, [&](SiteId site) { return m_sites[site].callee == body; }) && state.closed &&
            balanceCallers(state))
            m_pending.insert(body);
    }
    if (isExactlyZero(state.entries)) {
        for (const SiteId site : sites)
            learn(site, Count{0, Basis::Derived});
    }
}

/// Returns whether anything followed.
bool CallNetwork::balanceCallers(BodyState& state)
{
    Count known{0, Basis::Derived};
    std::vector<SiteId> unknown;
    for (const SiteId site : state.callers) {
        known = known + m_calls[site].count.value_or(Count{});
        if (!m_calls[site].count) {
            unknown.push_back(site);
            known = known + doubtOf(site);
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

/// Where the unknown calls of a function have only upper bounds, or only lower ones, and those add up to its
/// entries, each is exact. Returns whether any was.
bool CallNetwork::confirmBounds()
{
    IdVector<SiteId, std::pair<flow::Bound, Count>> bounds(m_sites.size());
    for (const BodyId body : m_states.ids()) {
        const std::vector<SiteId> sites = sitesOf(body);
        const auto isUnknown = [&](SiteId site) { return !m_calls[site].count; };
        const auto returnsTwice = [&](SiteId site) {
            return m_sites[site].step.kind == facts::Step::Kind::ForkingCall;
        };
        if (m_forks || !given(body).map || std::ranges::none_of(sites, isUnknown) ||
            std::ranges::any_of(sites, returnsTwice))
            continue;
        const BodyFlow flow = solve(body, Leaks::Ignored);
        for (std::size_t index = 0; index < flow.calls.size(); ++index) {
            if (isExact(flow.calls[index]))
                bounds[sites[index]] = {flow.bounds[index], *flow.calls[index]};
        }
    }
    for (const BodyState& state : m_states) {
        Count sum;
        std::set<flow::Bound> kinds;
        for (const SiteId site : state.callers) {
            sum = sum + m_calls[site].count.value_or(bounds[site].second);
            if (!m_calls[site].count)
                kinds.insert(bounds[site].first);
        }
        if (kinds.size() != 1 || kinds.contains(flow::Bound::None) || !isExact(sum) || !isExact(state.entries) ||
            sum.value != state.entries->value || (!state.closed && kinds.contains(flow::Bound::Upper)))
            continue;
        for (const SiteId site : state.callers)
            learn(site, bounds[site].second);
    }
    return !m_pending.empty();
}

/// An arc needs only the sum of its sites.
void CallNetwork::poolCallsOfOneCaller()
{
    for (const BodyState& state : m_states) {
        Count known{0, Basis::Derived};
        std::vector<SiteId> unknown;
        for (const SiteId site : state.callers) {
            known = known + m_calls[site].count.value_or(Count{});
            if (!m_calls[site].count)
                unknown.push_back(site);
        }
        const auto isAlike = [&](SiteId site) {
            const Site& first = m_sites[unknown.front()];
            return m_sites[site].body == first.body && m_sites[site].step.caller == first.step.caller;
        };
        if (!state.closed || !state.entries || unknown.empty() || known.value > state.entries->value ||
            !std::ranges::all_of(unknown, isAlike))
            continue;
        const Basis basis = std::max({known.basis, state.entries->basis, doubtOf(unknown.front()).basis});
        for (const SiteId site : unknown)
            m_sites[site].pooled = Count{site == unknown.front() ? state.entries->value - known.value : 0, basis};
    }
}

/// An optimiser may have removed a call that no map shows.
Count CallNetwork::doubtOf(SiteId site) const
{
    const MeasuredBody& caller = given(m_sites[site].body);
    return m_modules[caller.module].optimised && !caller.map ? unrecorded : Count{};
}

void CallNetwork::estimateTheRest()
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

} // namespace arcscope::derivation

namespace arcscope {

Observations deriveArcs(const std::vector<MeasuredBody>& bodies, bool wholeProgram, const MergeContext& context)
{
    Observations seen = derivation::CallNetwork(bodies, context).run(wholeProgram);
    explainRemainders(seen, context.graph());
    return seen;
}

} // namespace arcscope
