#include "core/facts/Parts.h"

#include "core/support/Codec.h"

namespace arcscope::facts {
namespace {

/// Replaces each id of a part, wherever it stands, by that of the whole.
struct Renumbering {
    void apply(PathId& id) const { id = files[id]; }
    void apply(FunctionId& id) const { id = functions[id]; }
    void apply(VariableId& id) const { id = variables[id]; }
    void apply(std::string& /*text*/) const {}
    void apply(Number auto& /*number*/) const {}

    template <class T> void apply(std::optional<T>& value) const
    {
        if (value)
            apply(*value);
    }

    template <class T> void apply(std::vector<T>& values) const
    {
        for (T& value : values)
            apply(value);
    }

    template <class T>
        requires std::is_aggregate_v<T>
    void apply(T& value) const
    {
        boost::pfr::for_each_field(value, [this](auto& field) { this->apply(field); });
    }

    template <class T> void append(std::vector<T>& from, std::vector<T>& to) const
    {
        apply(from);
        to.insert(to.end(), std::move_iterator(from.begin()), std::move_iterator(from.end()));
    }

    /// Entries of the outline keep their ids. The others are added to the whole, unless it has their like.
    template <class Id, class T>
    void learn(IdVector<Id, Id>& ids, IdVector<Id, T>& part, std::size_t outline, IdVector<Id, T>& whole,
               HashMap<std::string, Id>& added) const
    {
        for (const Id id : part.ids()) {
            if (indexOf(id) < outline) {
                ids.add(id);
                continue;
            }
            apply(part[id]);
            const auto [entry, isNew] = added.try_emplace(encoded(part[id]));
            if (isNew)
                entry->second = whole.add(std::move(part[id]));
            ids.add(entry->second);
        }
    }

    IdVector<PathId, PathId> files;
    IdVector<FunctionId, FunctionId> functions;
    IdVector<VariableId, VariableId> variables;
};

template <class T> std::vector<T> takeFrom(std::size_t start, std::vector<T>& values)
{
    return {std::move_iterator(values.begin() + static_cast<std::ptrdiff_t>(start)), std::move_iterator(values.end())};
}

} // namespace

Parts::Parts(Facts& outline)
    : m_facts(outline), m_outline{outline.files.size(),           outline.functions.size(), outline.variables.size(),
                                  outline.dispatchedCalls.size(), outline.flows.size(),     outline.spellings.size()}
{
    for (const Record& record : outline.records)
        m_records.try_emplace(record.key, &record - outline.records.data());
}

Facts Parts::takeGrowth(FunctionRange bodies)
{
    Facts growth{.files = std::move(m_facts.files),
                 .variables = std::move(m_facts.variables),
                 .calls = std::move(m_facts.calls),
                 .dispatchedCalls = takeFrom(m_outline.dispatchedCalls, m_facts.dispatchedCalls),
                 .flows = takeFrom(m_outline.flows, m_facts.flows),
                 .records = std::move(m_facts.records),
                 .spellings = takeFrom(m_outline.spellings, m_facts.spellings)};
    growth.functions.reserve(m_facts.functions.size());
    for (const FunctionId id : m_facts.functions.ids()) {
        Function& function = m_facts.functions[id];
        const bool described = bodies.holds(id) || indexOf(id) >= m_outline.functions;
        growth.functions.add(described ? std::move(function) : Function{.addressTaken = function.addressTaken});
    }
    return growth;
}

void Parts::add(Facts growth, FunctionRange bodies)
{
    Renumbering ids;
    ids.learn(ids.files, growth.files, m_outline.files, m_facts.files, m_files);
    ids.learn(ids.functions, growth.functions, m_outline.functions, m_facts.functions, m_functions);
    ids.learn(ids.variables, growth.variables, m_outline.variables, m_facts.variables, m_variables);

    for (const FunctionId id : IdRange<FunctionId>{m_outline.functions}) {
        Function& function = m_facts.functions[id];
        const bool addressTaken = function.addressTaken || growth.functions[id].addressTaken;
        if (bodies.holds(id)) {
            function = std::move(growth.functions[id]);
            ids.apply(function);
        }
        function.addressTaken = addressTaken;
    }
    ids.append(growth.calls, m_facts.calls);
    ids.append(growth.dispatchedCalls, m_facts.dispatchedCalls);
    ids.append(growth.flows, m_facts.flows);
    ids.append(growth.spellings, m_facts.spellings);
    for (Record& record : growth.records) {
        ids.apply(record);
        addRecord(std::move(record));
    }
}

/// The first definition counts, and any part may have learnt its name or a witness.
void Parts::addRecord(Record record)
{
    const auto [entry, isNew] = m_records.try_emplace(record.key, m_facts.records.size());
    if (isNew) {
        m_facts.records.push_back(std::move(record));
        return;
    }
    Record& known = m_facts.records[entry->second];
    if (record.defined && !known.defined)
        std::swap(known, record);
    if (known.name.empty())
        known.name = std::move(record.name);
    if (known.witness.empty())
        known.witness = std::move(record.witness);
    if (!known.file)
        known.file = record.file;
}

} // namespace arcscope::facts
