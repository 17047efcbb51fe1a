#include "core/merge/llvm/ReadLlvm.h"

#include "core/counters/Counters.h"
#include "core/merge/Remainders.h"
#include "core/merge/llvm/Derivation.h"
#include "core/names/Symbols.h"
#include "core/profile/Profraw.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <map>

namespace arcscope {
namespace {

using facts::CounterRecord;

enum class RecordId : std::uint32_t {};

struct RecordName {
    std::string_view file; ///< for a static function
    std::string_view symbol;
};

/// "file;symbol", or "file:symbol". Objective-C, and names that are not mangled, have colons of their own.
RecordName split(std::string_view name)
{
    std::size_t at = name.rfind(';');
    if (at == std::string_view::npos && name.find_first_of("[(") == std::string_view::npos &&
        name.find("::") == std::string_view::npos)
        at = name.rfind(':');
    return at == std::string_view::npos ? RecordName{{}, name} : RecordName{name.substr(0, at), name.substr(at + 1)};
}

bool ran(const CounterRecord& record)
{
    return std::ranges::any_of(record.counters, [](std::uint64_t value) { return value > 0; });
}

/// Counted after inlining, by -fcs-profile-generate.
bool isContextSensitive(const CounterRecord& record)
{
    return (record.hash >> 60 & 1) != 0;
}

void addTo(CounterRecord& sum, const CounterRecord& more)
{
    for (std::size_t i = 0; i < sum.counters.size(); ++i)
        sum.counters[i] = (Count{sum.counters[i]} + Count{more.counters[i]}).value;
    for (std::size_t i = 0; i < std::min(sum.sites.size(), more.sites.size()); ++i)
        sum.sites[i].insert(sum.sites[i].end(), more.sites[i].begin(), more.sites[i].end());
}

class LlvmReader {
public:
    LlvmReader(const FileContent& file, MergeContext& context)
        : m_file(file), m_context(context), m_modules(context.inputs().modules),
          m_profile(isRawProfile(file.bytes()) ? parseRawProfile(file) : readWithLlvm(file, context.job().stop))
    {
    }

    Observations read() &&
    {
        indexRecords();
        if (!m_profile.coverageOnly)
            m_maps = mapModules(m_context, m_profile);
        std::vector<MeasuredBody> bodies = bodiesOf(m_context, m_maps);
        const std::vector<std::optional<RecordId>> records = matchRecords(bodies);
        const std::size_t matched = m_records.size() - std::ranges::count(m_nodes, std::optional<NodeId>());
        m_context.requireKinship(m_file, m_nodes, m_records.size() - matched);
        const std::vector<RecordId> strangers = addStrangers();
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            if (records[index])
                measure(bodies[index], m_records[*records[index]]);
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
        seen.records = m_records.size();
        seen.matchedRecords = m_modules.empty() ? m_records.size() : matched - std::min(matched, m_mismatched.size());
        qualify(seen);
        return seen;
    }

private:
    bool isOptimised(ModuleId module) const
    {
        return m_maps.has(module) && m_maps[module] && m_maps[module]->optimised;
    }

    /// A program and its libraries each have a record of an inline function.
    void indexRecords()
    {
        if (m_profile.irLevel && !std::ranges::all_of(m_profile.records, isContextSensitive))
            std::erase_if(m_profile.records, isContextSensitive);
        HashMap<std::tuple<std::string, std::uint64_t, std::size_t>, RecordId> known;
        for (CounterRecord& record : m_profile.records) {
            const auto [first, isNew] = known.try_emplace({record.name, record.hash, record.counters.size()});
            if (isNew) {
                first->second = m_records.add(std::move(record));
            } else {
                addTo(m_records[first->second], record);
            }
        }
        for (const RecordId id : m_records.ids())
            m_bySymbol[split(m_records[id].name).symbol].push_back(id);
        m_nodes.resize(m_records.size());
    }

    bool fits(const MeasuredBody& body, const CounterRecord& record) const
    {
        return body.map && body.map->hash == record.hash && body.map->counters == record.counters.size();
    }

    std::optional<RecordId> recordOf(const MeasuredBody& body) const
    {
        const facts::Facts& module = m_modules[body.module];
        const facts::Function& function = module.functions[body.function];
        const auto found = m_bySymbol.find(function.sourceSymbol.empty() ? function.symbol : function.sourceSymbol);
        if (found == m_bySymbol.end())
            return std::nullopt;
        std::multimap<std::pair<std::size_t, bool>, RecordId, std::greater<>> ranked;
        for (const RecordId id : found->second) {
            const std::string_view file = split(m_records[id].name).file;
            const std::size_t likeness = file.empty() ? 0 : sharedTail(file, module.source);
            // rustc names a unit of its own making.
            if (file.empty() ||
                (function.linkage == facts::Linkage::Internal && (likeness > 0 || found->second.size() == 1)))
                ranked.emplace(std::pair(likeness, fits(body, m_records[id])), id);
        }
        if (ranked.empty() || ranked.count(ranked.begin()->first) > 1)
            return std::nullopt;
        return ranked.begin()->second;
    }

    /// A record that two functions fit equally is of neither.
    std::vector<std::optional<RecordId>> matchRecords(const std::vector<MeasuredBody>& bodies)
    {
        std::vector<std::optional<RecordId>> records;
        IdVector<RecordId, std::pair<std::size_t, unsigned>> best(m_records.size());
        const auto likenessOf = [&](const MeasuredBody& body, RecordId id) {
            return 2 * sharedTail(split(m_records[id].name).file, m_modules[body.module].source) +
                   fits(body, m_records[id]);
        };
        for (const MeasuredBody& body : bodies) {
            if (const auto id = records.emplace_back(recordOf(body))) {
                auto& [likeness, claims] = best[*id];
                const std::size_t own = likenessOf(body, *id);
                claims = own > likeness ? 1 : claims + (own == likeness ? 1 : 0);
                likeness = std::max(likeness, own);
            }
        }
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            std::optional<RecordId>& id = records[index];
            if (id && likenessOf(bodies[index], *id) == best[*id].first) {
                m_nodes[*id] = m_context.nodeOf(bodies[index].module, bodies[index].function);
                if (best[*id].second == 1)
                    continue;
                m_ambiguous.insert(*id);
            }
            id.reset();
        }
        return records;
    }

    /// Functions that only the profile knows join the graph.
    std::vector<RecordId> addStrangers()
    {
        std::vector<RecordId> strangers;
        std::vector<OutsideFunction> functions;
        std::vector<RecordId> added;
        for (const RecordId id : m_records.ids()) {
            const auto [file, symbol] = split(m_records[id].name);
            if (m_nodes[id] || (!m_modules.empty() && !ran(m_records[id])))
                continue;
            strangers.push_back(id);
            for (const NodeId node : m_context.nodesNamed(symbol)) {
                const Node& known = m_context.graph().nodes[node];
                const bool sameFile = known.position && m_context.graph().files[known.position->file].location == file;
                if (file.empty() ? known.native || m_context.wasAdded(node) : sameFile)
                    m_nodes[id] = node;
            }
            if (m_nodes[id])
                continue;
            added.push_back(id);
            functions.push_back({std::string(symbol), {}, 0, false});
            if (!file.empty())
                functions.back().file = SourceFile{printable(file), std::string(file)};
        }
        const std::vector<NodeId> nodes = m_context.addFunctions(functions);
        for (std::size_t index = 0; index < nodes.size(); ++index)
            m_nodes[added[index]] = nodes[index];
        return strangers;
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

    auto targetsOf(const CounterRecord& record) const
    {
        decltype(MeasuredBody::targets) sites;
        for (const auto& site : record.sites) {
            auto& targets = sites.emplace_back();
            for (const CounterRecord::Target& target : site) {
                std::optional<NodeId> node;
                if (const auto found = m_bySymbol.find(split(target.name).symbol); found != m_bySymbol.end()) {
                    for (const RecordId id : found->second)
                        node = m_records[id].name == target.name && !m_ambiguous.contains(id) ? m_nodes[id] : node;
                }
                targets.emplace_back(node, target.count);
            }
        }
        return sites;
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
            body.targets = targetsOf(record);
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
            const auto entries = entriesOf(m_records[id]);
            ObservedNode& node = seen.of(*m_nodes[id]);
            node.entries = node.entries.value_or(Count{}) + (entries ? Count{*entries} : unrecorded);
            unknown += entries ? 0 : 1;
            for (const auto& site : targetsOf(m_records[id])) {
                for (const auto& [to, count] : site) {
                    if (to)
                        seen.arcs.push_back({m_nodes[id], *to, {count}, Route::Dispatched});
                }
            }
        }
        if (unknown > 0 && !m_profile.coverageOnly)
            m_context.warn(
                m_file,
                std::ranges::all_of(m_records, isContextSensitive)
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
    facts::CounterProfile m_profile;
    IdVector<ModuleId, std::optional<facts::CounterMap>> m_maps;
    IdVector<RecordId, CounterRecord> m_records;
    HashMap<std::string_view, std::vector<RecordId>> m_bySymbol;
    IdVector<RecordId, std::optional<NodeId>> m_nodes;
    HashSet<RecordId> m_ambiguous;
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
