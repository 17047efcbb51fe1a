#pragma once

#include "core/support/Files.h"

#include <tinyxml2.h>

#include <initializer_list>
#include <string>

namespace arcscope {

/// Streams an XML document to a sink. Give it printable text only, and names that outlive it.
class XmlWriter {
public:
    using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

    explicit XmlWriter(const Sink& sink) : m_sink(sink)
    {
        m_printer.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
    }

    void open(const char* name, Attributes attributes = {})
    {
        m_printer.OpenElement(name);
        for (const auto& [attribute, value] : attributes)
            m_printer.PushAttribute(attribute, value.c_str());
    }

    void close()
    {
        m_printer.CloseElement();
        if (m_printer.CStrSize() > pieceSize)
            flush();
    }

    /// A whole element.
    void leaf(const char* name, Attributes attributes, const std::string& text = {})
    {
        open(name, attributes);
        if (!text.empty())
            m_printer.PushText(text.c_str());
        close();
    }

    /// Call it after the last `close`.
    void flush()
    {
        m_sink({m_printer.CStr(), static_cast<std::size_t>(m_printer.CStrSize() - 1)});
        m_printer.ClearBuffer(/*resetToFirstElement=*/false);
    }

private:
    static constexpr int pieceSize = 1 << 18;

    /// Indents by one space a level, where tinyxml2 takes four.
    class Printer : public tinyxml2::XMLPrinter {
        void PrintSpace(int depth) override
        {
            for (; depth > 0; --depth)
                Putc(' ');
        }
    };

    const Sink& m_sink;
    Printer m_printer;
};

} // namespace arcscope
