#include "core/paint/Images.h"
#include "core/paint/Page.h"
#include "core/paint/SinkDevice.h"

#include <QXmlStreamWriter>
#include <fmt/core.h>

#include <cmath>

namespace arcscope {
namespace {

std::string number(double value)
{
    return fmt::format("{}", std::round(value * 100) / 100 + 0.0); // adding 0 turns -0 into 0
}

std::string hex(Colour colour)
{
    return fmt::format("#{:06x}", static_cast<std::uint32_t>(colour));
}

std::string coordinates(std::span<const Point> points)
{
    std::string text;
    for (const Point point : points)
        text += fmt::format("{}{},{}", text.empty() ? "" : " ", number(point.x), number(point.y));
    return text;
}

/// Plain attributes and no style sheet, since editors and office programs honour those best.
class SvgSurface : public Surface {
public:
    SvgSurface(QIODevice& device, const Rect& page, std::string_view title) : m_xml(&device)
    {
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(1);
        m_xml.writeStartDocument();
        start("svg");
        set("xmlns", "http://www.w3.org/2000/svg");
        set("width", number(page.width));
        set("height", number(page.height));
        set("viewBox", fmt::format("{} {} {} {}", page.x, page.y, page.width, page.height));
        set("font-family", fontFamilies);
        set("text-rendering", "geometricPrecision");
        set("style", "font-kerning:none;font-variant-ligatures:none");
        set("fill", "none");
        writeTitle(title);
    }

    void finish() { m_xml.writeEndDocument(); }

    void fill(const Rect& rect, double radius, Colour colour) override
    {
        addRect(rect, radius);
        set("fill", hex(colour));
    }

    void outline(const Rect& rect, double radius, const Stroke& stroke) override
    {
        addRect(rect, radius);
        setStroke(stroke);
    }

    void curve(std::span<const Point> beziers, const Stroke& stroke) override
    {
        add("path");
        set("d", fmt::format("M{} C{}", coordinates(beziers.first(1)), coordinates(beziers.subspan(1))));
        setStroke(stroke);
    }

    void polygon(std::span<const Point> corners, Colour fill, const Stroke& stroke) override
    {
        add("polygon");
        set("points", coordinates(corners));
        set("fill", hex(fill));
        setStroke(stroke);
    }

    void text(Point left, std::string_view text, Face face, Colour colour, double scale) override
    {
        const FaceSpec spec = specOf(face);
        start("text");
        set("x", number(left.x));
        set("y", number(left.y + baselineBelowMiddle(face) * scale));
        set("font-size", number(spec.size * scale));
        if (spec.bold)
            set("font-weight", "bold");
        if (spec.italic)
            set("font-style", "italic");
        set("fill", hex(colour));
        // A browser that lacks the font then still keeps the text in its box.
        set("textLength", number(widthOf(text, face) * scale));
        set("lengthAdjust", "spacingAndGlyphs");
        m_xml.writeCharacters(QString::fromUtf8(text));
        m_xml.writeEndElement();
    }

    void beginGroup(const std::function<Group()>& describe) override
    {
        const Group group = describe();
        start("g");
        set("id", group.id);
        set("class", group.kind);
        writeTitle(group.title);
    }

    void endGroup() override { m_xml.writeEndElement(); }

private:
    void start(std::string_view element) { m_xml.writeStartElement(QString::fromUtf8(element)); }
    void add(std::string_view element) { m_xml.writeEmptyElement(QString::fromUtf8(element)); }
    void writeTitle(std::string_view text) { m_xml.writeTextElement(QStringLiteral("title"), QString::fromUtf8(text)); }

    void set(std::string_view attribute, std::string_view value)
    {
        m_xml.writeAttribute(QString::fromUtf8(attribute), QString::fromUtf8(value));
    }

    void addRect(const Rect& rect, double radius)
    {
        add("rect");
        set("x", number(rect.x));
        set("y", number(rect.y));
        set("width", number(rect.width));
        set("height", number(rect.height));
        if (radius > 0)
            set("rx", number(radius));
    }

    void setStroke(const Stroke& stroke)
    {
        set("stroke", hex(stroke.colour));
        set("stroke-width", number(stroke.width));
        std::string dashes;
        for (const double length : stroke.dashes)
            dashes += (dashes.empty() ? "" : " ") + number(length);
        if (!dashes.empty())
            set("stroke-dasharray", dashes);
    }

    QXmlStreamWriter m_xml;
};

} // namespace

void writeSvg(const Picture& picture, const Sink& sink, const Theme& theme)
{
    const Page page(picture);
    SinkDevice device(sink);
    SvgSurface surface(device, page.rect(), picture.title);
    page.draw(surface, theme);
    surface.finish();
    device.finish();
}

} // namespace arcscope
