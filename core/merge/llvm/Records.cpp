#include "core/merge/llvm/Records.h"

#include "core/support/Text.h"

#include <map>

namespace arcscope {
namespace {

using facts::CounterRecord;

struct RecordName {
    std::string_view file; ///< for a static function
    std::string_view symbol;
};

/// "file;symbol", or "file:symbol". Objective-C, and names that are not mangled, have colons of their own.
RecordName split(std::string_view name)
{
    const auto lacks = [name](char sign) { return name.find(sign) == std::string_view::npos; };
    std::size_t at = lacks(';') ? std::string_view::npos : name.rfind(';');
    if (at == std::string_view::npos && !lacks(':') && lacks('[') && lacks('(') &&
        name.find("::") == std::string_view::npos)
        at = name.rfind(':');
    return at == std::string_view::npos ? RecordName{{}, name} : RecordName{name.substr(0, at), name.substr(at + 1)};
}

void addTo(CounterRecord& sum, const CounterRecord& more)
{
    for (std::size_t i = 0; i < sum.counters.size(); ++i)
        sum.counters[i] = (Count{sum.counters[i]} + Count{more.counters[i]}).value;
    for (std::size_t i = 0; i < std::min(sum.sites.size(), more.sites.size()); ++i)
        sum.sites[i].insert(sum.sites[i].end(), more.sites[i].begin(), more.sites[i].end());
}

} // namespace

bool ran(const CounterRecord& record)
{
    return std::ranges::any_of(record.counters, [](std::uint64_t value) { return value > 0; });
}

bool isContextSensitive(const CounterRecord& record)
{
    return (record.hash >> 60 & 1) != 0;
}

/// A program and its libraries each have a record of an inline function.
CounterRecords::CounterRecords(std::vector<CounterRecord> records, bool irLevel, MergeContext& context)
    : m_context(context), m_modules(context.inputs().modules)
{
    if (irLevel && !std::ranges::all_of(records, isContextSensitive))
        std::erase_if(records, isContextSensitive);
    HashMap<std::tuple<std::string, std::uint64_t, std::size_t>, RecordId> known;
    for (CounterRecord& record : records) {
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

bool fits(const MeasuredBody& body, const CounterRecord& record)
{
    return body.map && body.map->hash == record.hash && body.map->counters == record.counters.size();
}

std::optional<RecordId> CounterRecords::recordOf(const MeasuredBody& body) const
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

std::vector<std::optional<RecordId>> CounterRecords::match(const std::vector<MeasuredBody>& bodies)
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

std::vector<RecordId> CounterRecords::addStrangers()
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

decltype(MeasuredBody::targets) CounterRecords::targetsOf(const CounterRecord& record) const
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

} // namespace arcscope
