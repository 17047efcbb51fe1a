#pragma once

#include "core/support/Error.h"
#include "core/support/Leb128.h"

#include <boost/pfr/core.hpp>

#include <array>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

// Every number is an unsigned LEB128, signed ones by two's complement. A string or a list is its length and then its
// elements, an optional a list of at most one, and a struct its fields in order.

namespace arcscope {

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

[[noreturn]] inline void throwUndecodable()
{
    throw Error("what Arcscope stored in it is damaged");
}

/// Each number passes through `Witness`, which may take note of ids. Throws Error, with the cause alone.
template <class Witness = std::identity> class Decoder {
public:
    explicit Decoder(std::string_view bytes) : m_rest(bytes) {}

    std::string_view rest() const { return m_rest; }
    const Witness& witness() const { return m_witness; }

    std::uint64_t number()
    {
        const std::optional<std::uint64_t> value = takeLeb128(m_rest);
        if (!value)
            throwUndecodable();
        return *value;
    }

    std::string_view take(std::uint64_t length)
    {
        if (length > m_rest.size())
            throwUndecodable();
        return std::exchange(m_rest, m_rest.substr(length)).substr(0, length);
    }

    void get(std::string& text) { text = take(number()); }

    template <Number T> void get(T& value) { value = m_witness(static_cast<T>(number())); }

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
    std::string_view m_rest;
    Witness m_witness;
};

template <class T> std::string encoded(const T& value)
{
    Encoder encoder;
    encoder.put(value);
    return std::move(encoder.bytes);
}

template <class T> T decoded(std::string_view bytes)
{
    T value;
    Decoder(bytes).get(value);
    return value;
}

} // namespace arcscope
