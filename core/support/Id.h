#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace arcscope {

/// An id is an `enum class` with no enumerators: an index that fits only its own table.
template <class Id>
    requires std::is_enum_v<Id>
constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

/// The ids below a limit, in order.
template <class Id> struct IdRange {
    struct Iterator {
        using value_type = Id;
        using difference_type = std::ptrdiff_t;

        Id operator*() const { return static_cast<Id>(index); }
        Iterator& operator++() { return ++index, *this; }
        Iterator operator++(int) { return {index++}; }
        bool operator==(const Iterator&) const = default;

        std::size_t index = 0;
    };

    Iterator begin() const { return {0}; }
    Iterator end() const { return {limit}; }

    std::size_t limit = 0;
};

/// A vector whose subscript is an id.
template <class Id, class T> class IdVector : public std::vector<T> {
    using Base = std::vector<T>;

public:
    using Base::Base;

    decltype(auto) operator[](Id id) { return Base::operator[](indexOf(id)); }
    decltype(auto) operator[](Id id) const { return Base::operator[](indexOf(id)); }

    IdRange<Id> ids() const { return {this->size()}; }
    bool has(Id id) const { return indexOf(id) < this->size(); }

    Id add(T value)
    {
        this->push_back(std::move(value));
        return static_cast<Id>(this->size() - 1);
    }
};

} // namespace arcscope
