#include "core/merge/arcs/ReadArcs.h"

#include "core/link/HandOn.h"
#include "core/merge/Charts.h"
#include "core/merge/Remainders.h"
#include "core/merge/arcs/Tallies.h"
#include "core/merge/arcs/Values.h"
#include "core/support/Error.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/format.h>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

class ArcsReader {
public:
    ArcsReader(const FileContent& file, MergeContext& context)
        : m_file(file), m_context(context), m_modules(context.inputs().modules), m_profile(arcs::parse(file)),
          m_basis(m_profile.lostCounts ? Basis::Estimated : Basis::Measured), m_flows(context)
    {
    }

    Observations read() &&
    {
        matchModules();
        addOutsideTargets();
        m_seen.nodes.resize(m_context.graph().nodes.size());
        m_handedOn.resize(m_seen.nodes.size());
        for (const arcs::Module& record : m_profile.modules)
            readModule(record);
        for (const arcs::Target& target : m_profile.targets)
            readTarget(target);
        setOthersAside();
        settleEntries();
        explainRemainders(m_seen, m_context.graph());
        m_seen.controlFlow = std::move(m_flows).finish();
        m_seen.trace = traceOf(m_profile, m_matched, m_context);
        if (m_profile.lostCounts)
            m_context.warn(m_file, "The program ran out of memory for its counters, so all counts are estimates.");
        return std::move(m_seen);
    }

private:
    void matchModules()
    {
        HashSet<arcs::Stamp> stamps;
        for (const arcs::Module& record : m_profile.modules)
            stamps.insert(record.stamp);
        bool anyInstrumented = false;
        for (const ModuleId module : m_modules.ids()) {
            const auto& probes = m_modules[module].probes;
            anyInstrumented |= probes.has_value();
            if (probes && stamps.contains(arcs::Stamp{probes->stamp}))
                m_matched.try_emplace(arcs::Stamp{probes->stamp}, module);
        }
        const std::string program = m_profile.binaries.empty() ? "" : printable(m_profile.binaries.front().string());
        if (!anyInstrumented)
            throw Error(m_file.path(), fmt::format("the program that wrote it, {}, is not at hand", program),
                        "Add that program, as arcscope-cc built it, to the inputs");

        // A project may have moved, so a file's name is enough to tell a module that has changed.
        HashSet<std::string> changed;
        for (const arcs::Module& record : m_profile.modules) {
            if (!m_matched.contains(record.stamp))
                changed.insert(fs::path(record.source).filename());
        }
        std::vector<std::string> names;
        for (const ModuleId module : m_modules.ids()) {
            const facts::Facts& facts = m_modules[module];
            if (facts.probes && !stamps.contains(arcs::Stamp{facts.probes->stamp}) &&
                changed.contains(fs::path(facts.source).filename().native())) {
                m_stale.push_back(module);
                names.push_back(fs::path(facts.source).filename());
            }
        }
        if (m_matched.empty() && !isRebuildOfTheProgram())
            throw Error(m_file.path(),
                        fmt::format("it comes from another program, {}, and fits no module here", program),
                        "Open it with that program, or run this one again");
        if (!names.empty())
            m_context.warn(m_file,
                           fmt::format("{} changed after the run, and the counts of {} functions are stale: {}{}",
                                       counted(names.size(), "module"), names.size() == 1 ? "its" : "their",
                                       fmt::join(std::span(names).first(std::min<std::size_t>(names.size(), 5)), ", "),
                                       names.size() > 5 ? " and more." : "."));
    }

    /// With no module unchanged, a shared name such as main.c is too little.
    bool isRebuildOfTheProgram() const
    {
        return std::ranges::any_of(m_stale, [&](ModuleId module) {
            return std::ranges::count(m_profile.modules, m_modules[module].source, &arcs::Module::source) > 0;
        });
    }

    void addOutsideTargets()
    {
        std::vector<std::string> symbols;
        for (const arcs::Target& target : m_profile.targets) {
            if (!target.symbol.empty() && m_matched.contains(target.caller) &&
                m_context.nodesNamed(target.symbol).empty())
                symbols.push_back(target.symbol);
        }
        sortUnique(symbols);
        std::vector<OutsideFunction> functions;
        std::ranges::transform(symbols, std::back_inserter(functions),
                               [](const std::string& symbol) { return OutsideFunction{symbol}; });
        m_context.addFunctions(functions);
    }

    [[noreturn]] void reject() const
    {
        throw Error(m_file.path(), "the profile names a counter that its module lacks", "Run the program again");
    }

    /// The optimiser may copy in the body of a library's function. At -O0 nobody would watch it.
    bool isOwn(NodeId node) const { return !m_context.graph().nodes[node].native; }

    void addArc(ObservedArc arc)
    {
        if (isOwn(*arc.from))
            m_seen.arcs.push_back(arc);
    }

    void readModule(const arcs::Module& record)
    {
        m_context.job().throwIfStopped();
        m_seen.records += 1 + record.counters.size();
        const auto found = m_matched.find(record.stamp);
        if (found == m_matched.end())
            return;
        m_seen.matchedRecords += 1 + record.counters.size();
        const ModuleId module = found->second;
        const facts::Facts& facts = m_modules[module];
        const auto tallies = talliesOf(*facts.probes, record, m_basis);
        if (!tallies)
            reject();

        for (const facts::CountedEntry& entry : facts.probes->entries) {
            if (const NodeId node = m_context.nodeOf(module, entry.function); isOwn(node)) {
                ObservedNode& seen = m_seen.of(node);
                seen.watched = seen.callsWatched = seen.outsideCallsWatched = true;
                seen.entries = seen.entries.value_or(Count{}) + (*tallies)[entry.tally];
            }
        }
        for (const facts::CountedCall& call : facts.probes->calls) {
            const NodeId from = m_context.nodeOf(module, call.caller);
            const NodeId to = m_context.nodeOf(module, call.callee);
            if (from == to && handsOn(facts, call.caller, call.callee))
                m_handedOn[to] += (*tallies)[call.tally].value;
            else
                addArc({from, to, (*tallies)[call.tally], Route::Direct, m_context.positionOf(module, call.location)});
        }
        // Bitcode that was optimised before it was instrumented has calls with nothing left to count.
        for (const facts::Call& call : facts.calls) {
            if (!call.inlined)
                continue;
            const NodeId to = m_context.nodeOf(module, call.callee);
            addArc({m_context.nodeOf(module, call.caller), to, unrecorded, Route::Direct});
            m_seen.of(to).entries = m_seen.of(to).entries.value_or(Count{}) + unrecorded;
        }
        for (const facts::CountedFlow& flow : facts.probes->flows) {
            ChartCounts known;
            for (const auto& tally : flow.tallies)
                known.add(tally ? std::optional((*tallies)[*tally]) : std::nullopt);
            const bool neverRan =
                std::ranges::all_of(known, [](const auto& count) { return !count || count->value == 0; });
            m_flows.add(module, flow.chart, solveChart(flow.chart.shape, known, !m_profile.interrupted || neverRan));
        }
    }

    std::optional<NodeId> calleeOf(const arcs::Target& target) const
    {
        if (const auto module = m_matched.find(target.callee); module != m_matched.end()) {
            if (target.function >= m_modules[module->second].functions.size())
                reject();
            return m_context.nodeOf(module->second, static_cast<facts::FunctionId>(target.function));
        }
        const std::span<const NodeId> named = m_context.nodesNamed(target.symbol);
        return named.empty() ? std::nullopt : std::optional(named.front());
    }

    void readTarget(const arcs::Target& target)
    {
        ++m_seen.records;
        const auto module = m_matched.find(target.caller);
        if (module == m_matched.end())
            return;
        const auto& sites = m_modules[module->second].probes->sites;
        if (target.site >= sites.size())
            reject();
        const facts::DispatchSite& site = sites.at(target.site);
        const NodeId from = m_context.nodeOf(module->second, site.caller);
        const auto position = m_context.positionOf(module->second, site.location);
        if (const auto to = calleeOf(target)) {
            ++m_seen.matchedRecords;
            addArc({from, *to, {target.count, m_basis}, Route::Dispatched, position});
        } else {
            m_seen.strayCalls.push_back({from, position, {target.count, m_basis}});
        }
    }

    /// The linker may have chosen a changed module's copy of an inline function.
    void setOthersAside()
    {
        for (const ModuleId module : m_stale) {
            for (const facts::CountedEntry& entry : m_modules[module].probes->entries) {
                if (m_modules[module].functions[entry.function].linkage != facts::Linkage::Declared)
                    m_seen.of(m_context.nodeOf(module, entry.function)).stale = true;
            }
        }
    }

    /// An entry into one symbol of a function from another is not an entry into the function.
    void settleEntries()
    {
        IdVector<NodeId, Count> explained(m_seen.nodes.size());
        for (const ObservedArc& arc : m_seen.arcs)
            explained[arc.to] = explained[arc.to] + arc.count;
        for (const NodeId node : m_seen.nodes.ids()) {
            std::optional<Count>& entries = m_seen.nodes[node].entries;
            if (!entries)
                continue;
            // A thread may have stopped between a call and its entry.
            entries->value =
                std::max(entries->value - std::min(entries->value, m_handedOn[node]), explained[node].value);
        }
    }

    const FileContent& m_file;
    MergeContext& m_context;
    const IdVector<ModuleId, facts::Facts>& m_modules;
    const arcs::Profile m_profile;
    const Basis m_basis;
    HashMap<arcs::Stamp, ModuleId> m_matched;
    std::vector<ModuleId> m_stale;
    IdVector<NodeId, std::uint64_t> m_handedOn; ///< entries by one symbol of a function from another
    FlowCollector m_flows;
    Observations m_seen;
};

} // namespace

Observations readArcs(const FileContent& profile, MergeContext& context)
{
    return ArcsReader(profile, context).read();
}

} // namespace arcscope
