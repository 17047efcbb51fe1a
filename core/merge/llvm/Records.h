#pragma once

#include "core/merge/llvm/Derivation.h"

namespace arcscope {

enum class RecordId : std::uint32_t {};

bool ran(const facts::CounterRecord& record);

/// Counted after inlining, by -fcs-profile-generate.
bool isContextSensitive(const facts::CounterRecord& record);

/// Whether the body has the counters of the record.
bool fits(const MeasuredBody& body, const facts::CounterRecord& record);

/// Which function each record of an LLVM profile belongs to.
class CounterRecords {
public:
    CounterRecords(std::vector<facts::CounterRecord> records, bool irLevel, MergeContext& context);

    const IdVector<RecordId, facts::CounterRecord>& all() const { return m_records; }
    const IdVector<RecordId, std::optional<NodeId>>& nodes() const { return m_nodes; }

    /// The record of each body. One that two functions fit equally is of neither.
    std::vector<std::optional<RecordId>> match(const std::vector<MeasuredBody>& bodies);

    /// Functions that only the profile knows join the graph. Returns their records.
    std::vector<RecordId> addStrangers();

    decltype(MeasuredBody::targets) targetsOf(const facts::CounterRecord& record) const;

private:
    std::optional<RecordId> recordOf(const MeasuredBody& body) const;

    MergeContext& m_context;
    const IdVector<ModuleId, facts::Facts>& m_modules;
    IdVector<RecordId, facts::CounterRecord> m_records;
    HashMap<std::string_view, std::vector<RecordId>> m_bySymbol;
    IdVector<RecordId, std::optional<NodeId>> m_nodes;
    HashSet<RecordId> m_ambiguous;
};

} // namespace arcscope
