#include "core/json/Field.h"

#include "core/support/Error.h"
#include "core/support/Text.h"

#include <boost/json/src.hpp>

#include <cmath>

namespace arcscope::json {
namespace {

using Value = boost::json::value;

struct Fault : std::exception {
    Fault(const Value* where, std::string what) : at(where), complaint(std::move(what)) {}

    const Value* at;
    std::string complaint;
};

/// As jq writes it: ".nodes[12].scope".
std::optional<std::string> pathTo(const Value* wanted, const Value& within)
{
    if (wanted == &within)
        return "";
    if (const auto* object = within.if_object()) {
        for (const auto& member : *object) {
            if (const auto rest = pathTo(wanted, member.value()))
                return fmt::format(".{}{}", member.key_c_str(), *rest);
        }
    } else if (const auto* list = within.if_array()) {
        for (const Value& element : *list) {
            if (const auto rest = pathTo(wanted, element))
                return fmt::format("[{}]{}", &element - list->data(), *rest);
        }
    }
    return std::nullopt;
}

} // namespace

bool mayBeObject(std::string_view bytes)
{
    bytes = withoutByteOrderMark(bytes);
    for (const char expected : {'{', '"'}) {
        const std::size_t at = bytes.find_first_not_of(" \t\r\n");
        if (at == std::string_view::npos || bytes[at] != expected)
            return false;
        bytes.remove_prefix(at + 1);
    }
    return true;
}

void Field::parse(const FileContent& file, std::string_view remedy, const std::function<void(const Field&)>& use)
{
    const std::string_view bytes = withoutByteOrderMark(file.bytes());
    boost::json::monotonic_resource memory;
    // A list that is pieced together from the output of `clang -MJ` ends in a comma.
    boost::json::parser parser({}, {.allow_trailing_commas = true, .allow_invalid_utf8 = true});
    parser.reset(&memory);
    boost::system::error_code error;
    const std::size_t end = parser.write(bytes.data(), bytes.size(), error);
    if (error)
        throw Error(file.path(),
                    error == boost::json::error::incomplete
                        ? "its JSON is cut short"
                        : fmt::format("its JSON is damaged in line {} ({})",
                                      1 + std::ranges::count(bytes.substr(0, end), '\n'), error.message()),
                    remedy);
    const Value document = parser.release();
    try {
        use(Field(&document));
    } catch (const Fault& fault) {
        const std::string path = pathTo(fault.at, document).value_or("");
        throw Error(file.path(),
                    printable((path.empty() && fault.complaint[0] == ' ' ? "its JSON" : path) + fault.complaint),
                    remedy);
    }
}

Field::operator bool() const
{
    return m_value != nullptr && !m_value->is_null();
}

void Field::refuse(std::string_view complaint) const
{
    if (m_value != nullptr)
        throw Fault(m_value, fmt::format(" {}", complaint));
    throw Fault(m_owner, fmt::format(".{} is missing", m_key));
}

const Value& Field::expect(bool (Value::*isOfType)() const noexcept, std::string_view type) const
{
    if (m_value == nullptr || !(m_value->*isOfType)())
        refuse(fmt::format("is not {}", type));
    return *m_value;
}

Field Field::operator[](std::string_view key) const
{
    return Field(expect(&Value::is_object, "an object").get_object().if_contains(key), m_value, key);
}

std::size_t Field::size() const
{
    return *this ? expect(&Value::is_array, "a list").get_array().size() : 0;
}

Field Field::at(std::size_t index) const
{
    if (index >= size())
        refuse("is too short a list");
    return Field(&m_value->get_array()[index]);
}

std::string_view Field::bytes() const
{
    return expect(&Value::is_string, "text").get_string();
}

std::string Field::text() const
{
    return printable(bytes());
}

bool Field::flagOr(bool otherwise) const
{
    return *this ? expect(&Value::is_bool, "true or false").get_bool() : otherwise;
}

std::uint64_t Field::number(std::uint64_t largest) const
{
    const Value& value = expect(&Value::is_number, "a number");
    // Tools that know only floating point round the largest count up.
    if (value.is_double() && value.get_double() == static_cast<double>(largest))
        return largest;
    boost::system::error_code inexact;
    const auto whole = value.to_number<std::uint64_t>(inexact);
    if (inexact || whole > largest)
        refuse(fmt::format("is not a whole number from 0 to {}", largest));
    return whole;
}

double Field::amount() const
{
    const auto real = expect(&Value::is_number, "a number").to_number<double>();
    if (!std::isfinite(real) || real < 0)
        refuse("is out of range");
    return real;
}

} // namespace arcscope::json
