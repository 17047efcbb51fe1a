#pragma once

#include "core/merge/Routes.h"
#include "core/merge/llvm/BodyFlow.h"

#include <set>

namespace arcscope::derivation {

enum class BodyId : std::uint32_t {};
enum class SiteId : std::uint32_t {};

struct Site {
    BodyId body{};
    facts::Step step;
    std::optional<BodyId> callee;
    bool handsOn = false;
    std::optional<Count> pooled; ///< its part of what its caller's calls that are not known singly add up to
    bool shadow = false;         ///< in an inlined copy of a function whose own body has the count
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

/// The bodies of a program and the calls between them, with what is known of each so far.
class CallNetwork {
public:
    CallNetwork(const std::vector<MeasuredBody>& bodies, const MergeContext& context)
        : m_bodies(bodies), m_context(context), m_graph(context.graph()), m_modules(context.inputs().modules),
          m_routes(m_graph), m_bodiesOf(m_graph.nodes.size())
    {
    }

    Observations run(bool wholeProgram) &&;

private:
    // Sites.cpp
    const MeasuredBody& given(BodyId body) const;
    const facts::Function& functionOf(BodyId body) const;
    std::vector<SiteId> sitesOf(BodyId body) const;
    void indexBodies();
    std::optional<BodyId> bodyNamed(ModuleId module, facts::FunctionId id) const;
    void addSite(BodyId body, const facts::Step& step);
    void addSites();
    void closeBodies(bool wholeProgram);

    // Escapes.cpp
    void findEscapes();
    bool mayHaveCaught() const;
    void letEscape(SiteId site);
    void letDispatchesEscape(NodeId caller);
    bool mayEscape(BodyId body) const;

    // Derivation.cpp
    BodyFlow solve(BodyId body, Leaks leaks = Leaks::Allowed) const;
    void learn(SiteId site, std::optional<Count> count);
    void update(BodyId body);
    bool balanceCallers(BodyState& state);
    bool confirmBounds();
    void poolCallsOfOneCaller();
    Count doubtOf(SiteId site) const;
    void estimateTheRest();

    // Results.cpp
    Observations observations() const;
    void observeCalls(Observations& seen, BodyId body, IdVector<NodeId, bool>& unresolved) const;
    bool observeDispatch(Observations& seen, SiteId id, std::size_t number, NodeId from,
                         std::optional<Position> at) const;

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
    bool m_forks = false; ///< calls may then come back more often than they were made
};

} // namespace arcscope::derivation
