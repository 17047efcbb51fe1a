#pragma once

#include "core/support/Files.h"
#include "core/support/Id.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

namespace boost::json {
class value;
}

namespace arcscope::json {

/// Whether the bytes start like an object with a field.
bool mayBeObject(std::string_view bytes);

/// A value in a JSON document, or the place of one that is absent or null. Each accessor refuses a value of another
/// type.
class Field {
public:
    /// Parses the file and hands its root to `use`. Throws Error, which says where the fault is.
    static void parse(const FileContent& file, std::string_view remedy, const std::function<void(const Field&)>& use);

    /// Whether it is there and not null.
    explicit operator bool() const;
    bool isPresent() const { return m_value != nullptr; }

    Field operator[](std::string_view key) const;
    /// A list that is absent is empty.
    std::size_t size() const;
    Field at(std::size_t index) const;

    /// Made printable.
    std::string text() const;
    std::string textOr(std::string_view otherwise) const { return *this ? text() : std::string(otherwise); }
    std::string_view bytes() const;
    bool flagOr(bool otherwise) const;
    std::uint64_t number(std::uint64_t largest = UINT64_MAX) const;
    std::uint64_t numberOrZero(std::uint64_t largest = UINT64_MAX) const { return *this ? number(largest) : 0; }
    /// Not negative.
    double amount() const;

    /// The enumerator with this `nameOf`, up to `last`.
    template <class Enum> Enum word(Enum last, Enum otherwise = {}) const
    {
        if (!*this)
            return otherwise;
        for (const Enum value : IdRange<Enum>{indexOf(last) + 1}) {
            if (nameOf(value) == bytes())
                return value;
        }
        refuse("is a word that this version does not know");
    }

    /// What `read` makes of each element.
    template <class Read> auto list(Read read) const
    {
        std::vector<std::remove_cvref_t<decltype(read(*this))>> items;
        items.reserve(size());
        for (std::size_t index = 0; index < size(); ++index)
            items.push_back(read(at(index)));
        return items;
    }

    /// The complaint follows the field's path: "is not a list".
    [[noreturn]] void refuse(std::string_view complaint) const;

private:
    explicit Field(const boost::json::value* value, const boost::json::value* owner = nullptr,
                   std::string_view key = {})
        : m_value(value), m_owner(owner), m_key(key)
    {
    }

    const boost::json::value& expect(bool (boost::json::value::*isOfType)() const noexcept,
                                     std::string_view type) const;

    const boost::json::value* m_value;
    const boost::json::value* m_owner;
    std::string_view m_key;
};

/// A list of records that have an `id`. Those need not be consecutive or in order; ours count up in their order.
template <class Id> class Table {
public:
    Table(const Field& list, std::string_view noun) : m_noun(noun)
    {
        m_records = list.list([](const Field& record) { return Entry{record["id"].number(), record}; });
        if (!std::ranges::is_sorted(m_records, {}, &Entry::id))
            std::ranges::stable_sort(m_records, {}, &Entry::id);
        if (const auto twin = std::ranges::adjacent_find(m_records, {}, &Entry::id); twin != m_records.end())
            twin[1].record["id"].refuse("is that of another " + m_noun + " too");
    }

    std::size_t size() const { return m_records.size(); }
    IdRange<Id> ids() const { return {size()}; }
    const Field& operator[](Id id) const { return m_records[indexOf(id)].record; }

    Id named(const Field& reference) const
    {
        const std::uint64_t id = reference.number();
        if (id < size() && m_records[id].id == id)
            return static_cast<Id>(id);
        const auto found = std::ranges::lower_bound(m_records, id, {}, &Entry::id);
        if (found == m_records.end() || found->id != id)
            reference.refuse("names " + m_noun + ' ' + std::to_string(id) + ", which the file does not have");
        return static_cast<Id>(found - m_records.begin());
    }

    std::optional<Id> ifNamed(const Field& reference) const
    {
        return reference ? std::optional(named(reference)) : std::nullopt;
    }

    std::vector<Id> allNamed(const Field& references) const
    {
        return references.list([this](const Field& reference) { return named(reference); });
    }

    /// Refuses a `link` that, followed from record to record, comes back on itself.
    void checkThatChainsEnd(std::string_view link) const
    {
        IdVector<Id, std::optional<Id>> reachedFrom(size());
        for (const Id start : ids()) {
            std::optional<Id> at = start;
            for (; at && !reachedFrom[*at]; at = ifNamed((*this)[*at][link]))
                reachedFrom[*at] = start;
            if (at && reachedFrom[*at] == start)
                (*this)[*at][link].refuse("leads in a circle");
        }
    }

private:
    struct Entry {
        std::uint64_t id;
        Field record;
    };

    std::string m_noun;
    std::vector<Entry> m_records;
};

} // namespace arcscope::json
