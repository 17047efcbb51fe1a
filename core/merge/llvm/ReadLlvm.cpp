#include "core/merge/llvm/ReadLlvm.h"

#include "core/counters/Counters.h"
#include "core/merge/Remainders.h"
#include "core/merge/llvm/Records.h"
#include "core/profile/Profdata.h"
#include "core/profile/Profraw.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

namespace arcscope {
namespace {

using facts::CounterRecord;

class LlvmReader {
public:
    LlvmReader(const FileContent& file, MergeContext& context)
        : m_file(file), m_context(context), m_modules(context.inputs().modules),
          m_profile(isRawProfile(file.bytes()) ? parseRawProfile(file) : readWithLlvm(file, context.job().stop)),
          m_records(std::move(m_profile.records), m_profile.irLevel, context)
    {
    }

    Observations read() &&
    {
        if (!m_profile.coverageOnly)
            m_maps = mapModules(m_context, m_profile);
        std::vector<MeasuredBody> bodies = bodiesOf(m_context, m_maps);
        const std::vector<std::optional<RecordId>> records = m_records.match(bodies);
        const std::size_t matched =
            m_records.all().size() - std::ranges::count(m_records.nodes(), std::optional<NodeId>());
        m_context.requireKinship(m_file, m_records.nodes(), m_records.all().size() - matched);
        const std::vector<RecordId> strangers = m_records.addStrangers();
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            if (records[index])
                measure(bodies[index], m_records.all()[*records[index]]);
            else if (isOptimised(bodies[index].module))
                bodies[index].map = nullptr;
        }
        doubtWhatMayBeInlined(bodies);

        const bool wholeProgram =
            strangers.empty() && std::ranges::any_of(m_context.graph().nodes, [](const Node& node) {
                return node.entry && node.symbols.front() == "main";
            });
        Observations seen = deriveArcs(bodies, wholeProgram, m_context);
        observeStrangers(seen, strangers);
        seen.records = m_records.all().size();
        seen.matchedRecords =
            m_modules.empty() ? m_records.all().size() : matched - std::min(matched, m_mismatched.size());
        qualify(seen);
        return seen;
    }

private:
    bool isOptimised(ModuleId module) const
    {
        return m_maps.has(module) && m_maps[module] && m_maps[module]->optimised;
    }

    /// Where the record alone tells.
    std::optional<std::uint64_t> entriesOf(const CounterRecord& record) const
    {
        const bool isFirst = !m_profile.irLevel || m_profile.entryFirst || record.counters.size() == 1;
        if (m_profile.irLevel && isContextSensitive(record))
            return std::nullopt;
        if (!ran(record))
            return 0;
        return isFirst && !m_profile.coverageOnly ? std::optional(record.counters.front()) : std::nullopt;
    }

    void measure(MeasuredBody& body, const CounterRecord& record)
    {
        const NodeId node = m_context.nodeOf(body.module, body.function);
        const bool comparable = body.map && body.map->hash && m_maps[body.module]->irLevel == m_profile.irLevel;
        m_compared += comparable ? 1 : 0;
        if (comparable && !fits(body, record)) {
            m_mismatched.push_back(node);
            body.map = nullptr;
            return;
        }
        body.entries = entriesOf(record);
        if (isOptimised(body.module) && !m_profile.irLevel) {
            body.map = nullptr;
        } else if (comparable) {
            body.counters = record.counters;
            body.targets = m_records.targetsOf(record);
            const bool isGuess =
                !m_maps[body.module]->instrumented && m_profile.otherRelease && record.counters.size() > 1;
            if ((isGuess && ran(record)) || isOptimised(body.module))
                body.basis = Basis::Estimated;
        }
    }

    /// When it optimises, clang inlines small functions before it puts IR-level counters in. The caller's hash then
    /// differs from that of plain bitcode, and the callee's counters miss those calls.
    void doubtWhatMayBeInlined(std::vector<MeasuredBody>& bodies) const
    {
        const Graph& graph = m_context.graph();
        HashSet<NodeId> doubted;
        for (const NodeId caller : m_profile.irLevel ? std::span(m_mismatched) : std::span<const NodeId>()) {
            for (const EdgeId edge : graph.edgesFrom(caller))
                doubted.insert(graph.edges[edge].to);
        }
        for (MeasuredBody& body : bodies) {
            const bool isPlain = !m_maps.has(body.module) || !m_maps[body.module] || !m_maps[body.module]->instrumented;
            if (isPlain && doubted.contains(m_context.nodeOf(body.module, body.function)))
                body.basis = Basis::Estimated;
        }
    }

    void observeStrangers(Observations& seen, const std::vector<RecordId>& strangers)
    {
        std::size_t unknown = 0;
        for (const RecordId id : strangers) {
            const auto entries = entriesOf(m_records.all()[id]);
            ObservedNode& node = seen.of(*m_records.nodes()[id]);
            node.entries = node.entries.value_or(Count{}) + (entries ? Count{*entries} : unrecorded);
            unknown += entries ? 0 : 1;
            for (const auto& site : m_records.targetsOf(m_records.all()[id])) {
                for (const auto& [to, count] : site) {
                    if (to)
                        seen.arcs.push_back({m_records.nodes()[id], *to, {count}, Route::Dispatched});
                }
            }
        }
        if (unknown > 0 && !m_profile.coverageOnly)
            m_context.warn(
                m_file,
                std::ranges::all_of(m_records.all(), isContextSensitive)
                    ? "its counters were taken after inlining, so they tell no calls. Use -fprofile-generate."
                    : fmt::format("the counters of {} lie on edges that only the bitcode shows. Add it to the inputs.",
                                  counted(unknown, "function")));
    }

    /// Whether more calls are made than are entered, as when they were inlined before they could be counted.
    bool contradictsItself(const Observations& seen) const
    {
        IdVector<NodeId, std::uint64_t> calls(seen.nodes.size());
        for (const ObservedArc& arc : seen.arcs)
            calls[arc.to] += arc.count.basis == Basis::Estimated ? 0 : arc.count.value;
        return std::ranges::any_of(seen.nodes.ids(), [&](NodeId node) {
            const auto entries = seen.nodes[node].entries;
            return entries && entries->basis != Basis::Estimated && calls[node] > entries->value;
        });
    }

    void qualify(Observations& seen)
    {
        const auto anyMap = [this](bool facts::CounterMap::* flag) {
            return std::ranges::any_of(m_maps, [&](const auto& map) { return map && (*map).*flag; });
        };
        const bool mostlyDiffers = m_mismatched.size() > 2 && 4 * m_mismatched.size() > m_compared;
        if (m_profile.coverageOnly) {
            m_context.warn(
                m_file, "it tells only what ran, and not how often. For counts, build without coverage-only options.");
        } else if (m_profile.irLevel &&
                   ((mostlyDiffers && !anyMap(&facts::CounterMap::instrumented)) || contradictsItself(seen))) {
            doubtEveryCount(seen);
            m_context.warn(m_file,
                           "it comes from a build that was optimised or has changed, so its counts are estimates. "
                           "For exact ones, use -fprofile-instr-generate or arcscope-cc.");
        } else if (startedThreads(seen, m_context.graph()) && !anyMap(&facts::CounterMap::atomic)) {
            doubtEveryCount(seen);
            m_context.warn(m_file, "the program starts threads, and LLVM's counters lose counts when they overlap. "
                                   "For exact ones, use arcscope-cc.");
        }
        for (const NodeId node : m_mismatched)
            seen.of(node).stale = true;
        if (!m_mismatched.empty())
            m_context.warn(m_file, counted(m_mismatched.size(), "function differs", "functions differ") +
                                       " from what ran. Their counts are stale.");
    }

    const FileContent& m_file;
    MergeContext& m_context;
    const IdVector<ModuleId, facts::Facts>& m_modules;
    facts::CounterProfile m_profile; ///< without its records
    CounterRecords m_records;
    IdVector<ModuleId, std::optional<facts::CounterMap>> m_maps;
    std::vector<NodeId> m_mismatched;
    std::size_t m_compared = 0;
};

} // namespace

bool isLlvmProfile(std::string_view bytes)
{
    return isRawProfile(bytes) || isIndexedProfile(bytes) || isTextProfile(bytes) || isHashlessTextProfile(bytes);
}

Observations readLlvmProfile(const FileContent& profile, MergeContext& context)
{
    if (isHashlessTextProfile(profile.bytes()))
        throw Error(profile.path(), "this text profile has no hashes, a form that no release of LLVM wrote",
                    "Profile the program again with a released clang");
    return LlvmReader(profile, context).read();
}

Observations readCarriedCounts(MergeContext& context)
{
    const auto maps = mapModules(context, {});
    std::vector<MeasuredBody> bodies = bodiesOf(context, maps);
    std::size_t records = 0;
    for (MeasuredBody& body : bodies) {
        if (!body.map || !body.map->carriedEntries)
            continue;
        ++records;
        body.entries = body.map->carriedEntries;
        // The inliner takes from a function's count what it thinks went into its callers.
        body.basis = maps[body.module]->optimised ? Basis::Estimated : Basis::Measured;
    }
    Observations seen = deriveArcs(bodies, false, context);
    seen.records = seen.matchedRecords = records;
    return seen;
}

} // namespace arcscope
