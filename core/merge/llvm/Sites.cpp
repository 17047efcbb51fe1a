#include "core/link/HandOn.h"
#include "core/merge/llvm/CallNetwork.h"

namespace arcscope::derivation {
namespace {

/// For the calls that no map describes.
bool neverReturns(std::string_view symbol)
{
    return symbol.ends_with("exit") || symbol.find("longjmp") != std::string_view::npos;
}

} // namespace

const MeasuredBody& CallNetwork::given(BodyId body) const
{
    return m_bodies[indexOf(body)];
}

const facts::Function& CallNetwork::functionOf(BodyId body) const
{
    return m_modules[given(body).module].functions[given(body).function];
}

std::vector<SiteId> CallNetwork::sitesOf(BodyId body) const
{
    const auto next = static_cast<BodyId>(indexOf(body) + 1);
    std::vector<SiteId> sites;
    for (std::size_t site = m_states[body].firstSite;
         site < (m_states.has(next) ? m_states[next].firstSite : m_sites.size()); ++site)
        sites.push_back(static_cast<SiteId>(site));
    return sites;
}

void CallNetwork::indexBodies()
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

std::optional<BodyId> CallNetwork::bodyNamed(ModuleId module, facts::FunctionId id) const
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

void CallNetwork::addSite(BodyId body, const facts::Step& step)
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
void CallNetwork::addSites()
{
    HashSet<std::pair<ModuleId, facts::FunctionId>> inMaps;
    for (const MeasuredBody& body : m_bodies) {
        for (const auto& steps : body.map ? std::span(body.map->steps) : std::span<const std::vector<facts::Step>>()) {
            for (const facts::Step& step : steps) {
                if (step.kind != facts::Step::Kind::Counter)
                    inMaps.insert({body.module, step.caller});
            }
        }
    }
    IdVector<BodyId, std::set<std::pair<facts::Location, std::optional<facts::FunctionId>>>> unmapped(m_states.size());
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
            addSite(body, {.kind = callee && neverReturns(m_modules[given(body).module].functions[*callee].symbol)
                                       ? facts::Step::Kind::LeavingCall
                                       : facts::Step::Kind::Call,
                           .caller = given(body).function,
                           .callee = callee,
                           .location = location,
                           .mayThrow = true});
    }
}

void CallNetwork::closeBodies(bool wholeProgram)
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

} // namespace arcscope::derivation
