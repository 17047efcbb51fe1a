#pragma once

#include "core/support/Files.h"
#include "core/support/Id.h"
#include "core/support/Parallel.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <concepts>
#include <optional>
#include <ranges>
#include <span>

namespace arcscope {

/// Streams a JSON document to a sink. Give it valid UTF-8 only.
class JsonWriter {
public:
    explicit JsonWriter(const Sink& sink) : m_sink(sink) {}

    /// Takes text, a flag, an unsigned number, an id, an optional (null when empty) or a range of those.
    template <class T> void value(const T& item)
    {
        if constexpr (std::convertible_to<T, std::string_view>) {
            const std::string_view text = item;
            m_writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
        } else if constexpr (std::same_as<T, bool>) {
            m_writer.Bool(item);
        } else if constexpr (std::unsigned_integral<T> || std::is_enum_v<T>) {
            m_writer.Uint64(static_cast<std::uint64_t>(item));
        } else if constexpr (std::floating_point<T>) {
            m_writer.Double(item);
        } else if constexpr (requires { item.has_value(); }) {
            if (item)
                value(*item);
            else
                m_writer.Null();
        } else {
            m_writer.StartArray();
            for (const auto& element : item)
                value(element);
            m_writer.EndArray();
        }
    }

    /// Names are our own words, and need no escaping.
    template <class T> void field(std::string_view name, const T& item)
    {
        m_writer.plainKey(name);
        value(item);
    }

    /// An object, which `writeFields` fills.
    template <class Write> void object(Write writeFields)
    {
        m_writer.StartObject();
        writeFields();
        m_writer.EndObject();
    }

    template <class Write> void object(std::string_view name, Write writeFields)
    {
        value(name);
        object(writeFields);
    }

    /// A field that holds an object for each item, on one line.
    template <class Items, class Write> void objects(std::string_view name, const Items& items, Write writeFields)
    {
        value(name);
        m_writer.StartArray();
        for (const auto& item : items)
            object([&] { writeFields(item); });
        m_writer.EndArray();
    }

    /// A field that holds an object for each item that `keep` accepts. `writeFields` fills it.
    /// Each object starts a line, so that the file suits grep and diff.
    template <class Items, class Write, class Keep>
    void records(std::string_view name, const Items& items, Write writeFields, Keep keep)
    {
        value(name);
        m_writer.StartArray();
        for (const auto& item : items) {
            if (!keep(item))
                continue;
            record([&] { writeFields(item); });
        }
        m_writer.EndArray();
    }

    template <class Items, class Write> void records(std::string_view name, const Items& items, Write writeFields)
    {
        records(name, items, writeFields, [](const auto&) { return true; });
    }

    /// Like `records`, on every core. `writeFields` gets the writer to use, and then the item.
    template <class Item, class Write, class Keep>
    void manyRecords(std::string_view name, const std::vector<Item>& items, Write writeFields, Keep keep)
    {
        constexpr std::size_t batch = 256;
        const auto writeBatch = [&](std::size_t index, std::string& text) {
            const Sink append = [&](std::string_view bytes) { text += bytes; };
            JsonWriter json(append);
            json.m_writer.StartArray();
            json.m_buffer.Clear();
            for (const Item& item :
                 std::span(items).subspan(index * batch, std::min(batch, items.size() - index * batch))) {
                if (keep(item))
                    json.record([&] { writeFields(json, item); });
            }
            json.flush();
        };
        value(name);
        m_writer.StartArray();
        flush();
        std::string_view comma;
        parallelText((items.size() + batch - 1) / batch, writeBatch, [&](std::string_view text) {
            if (text.empty())
                return;
            m_sink(std::exchange(comma, ","));
            m_sink(text);
        });
        m_writer.EndArray();
    }

    template <class Item, class Write>
    void manyRecords(std::string_view name, const std::vector<Item>& items, Write writeFields)
    {
        manyRecords(name, items, writeFields, [](const Item&) { return true; });
    }

    /// Writes the whole document: one object, which `writeFields` fills.
    template <class Write> void document(Write writeFields)
    {
        object(writeFields);
        m_buffer.Put('\n');
        flush();
    }

private:
    struct Writer : rapidjson::Writer<rapidjson::StringBuffer> {
        using rapidjson::Writer<rapidjson::StringBuffer>::Writer;

        /// Most strings of a large file are keys, which the library would search for what to escape.
        void plainKey(std::string_view name)
        {
            Prefix(rapidjson::kStringType);
            char* at = os_->Push(name.size() + 2);
            *at = '"';
            *std::ranges::copy(name, at + 1).out = '"';
        }
    };

    static constexpr std::size_t pieceSize = 1 << 18;

    template <class Write> void record(Write writeFields)
    {
        m_writer.StartObject();
        m_buffer.Pop(1); // the writer offers no place for white space between a comma and a brace
        m_buffer.Put('\n');
        m_buffer.Put('{');
        writeFields();
        m_writer.EndObject();
        if (m_buffer.GetSize() > pieceSize)
            flush();
    }

    void flush()
    {
        m_sink({m_buffer.GetString(), m_buffer.GetSize()});
        m_buffer.Clear();
    }

    const Sink& m_sink;
    rapidjson::StringBuffer m_buffer;
    Writer m_writer{m_buffer};
};

} // namespace arcscope
