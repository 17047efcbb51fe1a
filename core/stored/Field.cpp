#include "core/stored/Field.h"

#include "core/support/Error.h"
#include "core/support/Text.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <charconv>
#include <cmath>

namespace arcscope::stored {
namespace {

using vectorjson::Value;

constexpr std::string_view remedy = "Export the graph again";
constexpr unsigned deepestNesting = 32;
constexpr std::size_t vectorOverrun = 32;

struct Fault : std::exception {
    Fault(const Value* where, std::string what) : at(where), complaint(std::move(what)) {}

    const Value* at;
    std::string complaint;
};

/// A document that stops the parser, which recurses, where nesting gets too deep. It converts numbers itself, since
/// RapidJSON's exact conversion fails an assertion on some, such as 0e100.
struct ShallowDocument : vectorjson::Document {
    using Base = vectorjson::Document;

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): RapidJSON calls a handler through its static type
    bool StartObject() { return ++depth <= deepestNesting && Base::StartObject(); }
    bool StartArray() { return ++depth <= deepestNesting && Base::StartArray(); }
    bool EndObject(vectorjson::SizeType size) { return --depth, Base::EndObject(size); }
    bool EndArray(vectorjson::SizeType size) { return --depth, Base::EndArray(size); }
    bool RawNumber(const char* start, vectorjson::SizeType size, bool /*copy*/)
    {
        if (std::uint64_t whole = 0;
            std::from_chars(start, start + size, whole) == std::from_chars_result{start + size})
            return Uint64(whole);
        double real = HUGE_VAL;
        std::from_chars(start, start + size, real);
        return Double(real);
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

    unsigned depth = 0;
};

/// As jq writes it: ".nodes[12].scope".
std::optional<std::string> pathTo(const Value* wanted, const Value& within)
{
    if (wanted == &within)
        return "";
    if (within.IsObject()) {
        for (const auto& member : within.GetObject()) {
            if (const auto rest = pathTo(wanted, member.value))
                return fmt::format(".{}{}", member.name.GetString(), *rest);
        }
    } else if (within.IsArray()) {
        for (const Value& element : within.GetArray()) {
            if (const auto rest = pathTo(wanted, element))
                return fmt::format("[{}]{}", &element - within.Begin(), *rest);
        }
    }
    return std::nullopt;
}

std::string causeOf(const vectorjson::ParseResult& result, std::string_view bytes)
{
    if (result.Code() == vectorjson::kParseErrorTermination)
        return fmt::format("its JSON is nested more than {} deep, which no graph is", deepestNesting);
    if (result.Offset() >= bytes.size())
        return "its JSON is cut short";
    std::string_view detail = vectorjson::GetParseError_En(result.Code());
    detail.remove_suffix(detail.ends_with('.') ? 1 : 0);
    return fmt::format("its JSON is damaged in line {} ({})",
                       1 + std::ranges::count(bytes.substr(0, result.Offset()), '\n'), detail);
}

} // namespace

std::string_view withoutByteOrderMark(std::string_view bytes)
{
    constexpr std::string_view mark = "\uFEFF";
    return bytes.substr(bytes.starts_with(mark) ? mark.size() : 0);
}

void Field::parse(const FileContent& file, const std::function<void(const Field&)>& use)
{
    const std::string_view bytes = withoutByteOrderMark(file.bytes());
    std::string buffer;
    buffer.reserve(bytes.size() + vectorOverrun);
    buffer.append(bytes).append(vectorOverrun, '\0');

    ShallowDocument document;
    vectorjson::ParseResult result;
    const auto generate = [&](const vectorjson::Document&) {
        vectorjson::InsituStringStream stream(buffer.data());
        result = vectorjson::Reader().Parse<vectorjson::kParseInsituFlag | vectorjson::kParseNumbersAsStringsFlag>(
            stream, document);
        return !result.IsError();
    };
    document.Populate(generate);
    if (result.IsError())
        throw Error(file.path(), causeOf(result, bytes), remedy);
    try {
        use(Field(&document));
    } catch (const Fault& fault) {
        throw Error(file.path(), printable(pathTo(fault.at, document).value_or("") + fault.complaint), remedy);
    }
}

Field::operator bool() const
{
    return m_value != nullptr && !m_value->IsNull();
}

void Field::refuse(std::string_view complaint) const
{
    if (m_value != nullptr)
        throw Fault(m_value, fmt::format(" {}", complaint));
    throw Fault(m_owner, fmt::format(".{} is missing", m_key));
}

const Value& Field::expect(bool (Value::*isOfType)() const, std::string_view type) const
{
    if (m_value == nullptr || !(m_value->*isOfType)())
        refuse(fmt::format("is not {}", type));
    return *m_value;
}

Field Field::operator[](std::string_view key) const
{
    for (const auto& member : expect(&Value::IsObject, "an object").GetObject()) {
        if (std::string_view(member.name.GetString(), member.name.GetStringLength()) == key)
            return Field(&member.value);
    }
    return Field(nullptr, m_value, key);
}

std::size_t Field::size() const
{
    return *this ? expect(&Value::IsArray, "a list").Size() : 0;
}

Field Field::at(std::size_t index) const
{
    if (index >= size())
        refuse("is too short a list");
    return Field(m_value->Begin() + index);
}

std::string_view Field::bytes() const
{
    const Value& value = expect(&Value::IsString, "text");
    return {value.GetString(), value.GetStringLength()};
}

std::string Field::text() const
{
    return printable(bytes());
}

bool Field::flagOr(bool otherwise) const
{
    return *this ? expect(&Value::IsBool, "true or false").GetBool() : otherwise;
}

std::uint64_t Field::number(std::uint64_t largest) const
{
    const Value& value = expect(&Value::IsNumber, "a number");
    if (value.IsUint64() && value.GetUint64() <= largest)
        return value.GetUint64();
    // Tools that know only floating point write a large count as 1e+18, and round the largest up.
    const double real = value.GetDouble();
    if (real < 0 || real != std::floor(real) || real > static_cast<double>(largest))
        refuse(fmt::format("is not a whole number from 0 to {}", largest));
    return real == static_cast<double>(largest) ? largest : static_cast<std::uint64_t>(real);
}

double Field::amount() const
{
    const double real = expect(&Value::IsNumber, "a number").GetDouble();
    if (!std::isfinite(real) || real < 0)
        refuse("is out of range");
    return real;
}

} // namespace arcscope::stored
