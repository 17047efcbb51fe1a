#pragma once

#include "core/facts/Facts.h"
#include "core/support/Error.h"

#include <boost/pfr/core.hpp>
#include <llvm/Support/LEB128.h>

#include <array>

// Every number is an unsigned LEB128, signed ones by two's complement. A string or a list is its length and then its
// elements, an optional a list of at most one, and a struct its fields in order.

namespace arcscope::facts {

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

struct Encoder {
    void put(Number auto number)
    {
        std::array<std::uint8_t, 10> digits{};
        const unsigned length = llvm::encodeULEB128(static_cast<std::uint64_t>(number), digits.data());
        bytes.append(reinterpret_cast<const char*>(digits.data()), length);
    }

    void put(const std::string& text)
    {
        put(text.size());
        bytes += text;
    }

    template <class T> void put(const std::optional<T>& value)
    {
        put(value.has_value());
        if (value)
            put(*value);
    }

    template <class T> void put(const std::vector<T>& values)
    {
        put(values.size());
        for (const T& value : values)
            put(value);
    }

    template <class T>
        requires std::is_aggregate_v<T>
    void put(const T& value)
    {
        boost::pfr::for_each_field(value, [this](const auto& field) { this->put(field); });
    }

    std::string bytes;
};

[[noreturn]] inline void throwDamaged()
{
    throw Error("its Arcscope facts are damaged");
}

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : m_rest(bytes) {}

    std::string_view rest() const { return m_rest; }

    bool idsFit(const Facts& facts) const
    {
        return m_functions <= facts.functions.size() && m_variables <= facts.variables.size() &&
               m_files <= facts.files.size() && m_tallies <= (facts.probes ? facts.probes->parts.size() : 0);
    }

    std::uint64_t number()
    {
        const auto* start = reinterpret_cast<const std::uint8_t*>(m_rest.data());
        unsigned length = 0;
        const char* error = nullptr;
        const std::uint64_t value = llvm::decodeULEB128(start, &length, start + m_rest.size(), &error);
        if (error)
            throwDamaged();
        m_rest.remove_prefix(length);
        return value;
    }

    std::string_view take(std::uint64_t length)
    {
        if (length > m_rest.size())
            throwDamaged();
        return std::exchange(m_rest, m_rest.substr(length)).substr(0, length);
    }

    void get(FunctionId& id) { getId(id, m_functions); }
    void get(VariableId& id) { getId(id, m_variables); }
    void get(PathId& id) { getId(id, m_files); }
    void get(TallyId& id) { getId(id, m_tallies); }
    void get(std::string& text) { text = take(number()); }

    template <Number T> void get(T& value) { value = static_cast<T>(number()); }

    template <class T> void get(std::optional<T>& value)
    {
        if (number() != 0)
            get(value.emplace());
    }

    template <class T> void get(std::vector<T>& values)
    {
        // Memory is claimed only as elements really arrive.
        const std::uint64_t size = number();
        values.reserve(std::min<std::uint64_t>(size, m_rest.size() / 4));
        while (values.size() < size)
            get(values.emplace_back());
    }

    template <class T>
        requires std::is_aggregate_v<T>
    void get(T& value)
    {
        boost::pfr::for_each_field(value, [this](auto& field) { this->get(field); });
    }

private:
    template <class Id> void getId(Id& id, std::size_t& needed)
    {
        id = static_cast<Id>(number());
        needed = std::max(needed, indexOf(id) + 1);
    }

    std::string_view m_rest;
    std::size_t m_functions = 0;
    std::size_t m_variables = 0;
    std::size_t m_files = 0;
    std::size_t m_tallies = 0;
};

} // namespace arcscope::facts
