#include "core/paint/Page.h"

#include "core/paint/Draw.h"

#include <algorithm>
#include <cmath>

namespace arcscope {
namespace {

constexpr double margin = 24;
constexpr double lineHeight = 18;
constexpr double leastTextWidth = 480;

Face faceOf(bool notice)
{
    return notice ? Face::Title : Face::Number;
}

} // namespace

Page::Page(const Picture& picture)
    : m_picture(picture), m_legend(picture), m_textWidth(std::max(picture.bounds.width, leastTextWidth))
{
    for (const std::string& notice : picture.notices)
        addParagraph(notice, true);
    addParagraph(picture.summary, false);

    double width = m_textWidth;
    for (const Line& line : m_caption)
        width = std::max(width, widthOf(line.text, faceOf(line.notice)));
    const double height = picture.bounds.height + margin + m_legend.sizeWithin(m_textWidth).height +
                          lineHeight * static_cast<double>(m_caption.size());
    m_rect = {std::floor(picture.bounds.x - margin), std::floor(picture.bounds.y - margin),
              std::ceil(width + 2 * margin), std::ceil(height + 2 * margin)};
}

void Page::addParagraph(std::string_view text, bool notice)
{
    while (!text.empty()) {
        std::size_t end = std::min(text.find(' '), text.size());
        while (end < text.size()) {
            const std::size_t next = std::min(text.find(' ', end + 1), text.size());
            if (widthOf(text.substr(0, next), faceOf(notice)) > m_textWidth)
                break;
            end = next;
        }
        m_caption.push_back({std::string(text.substr(0, end)), notice});
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void Page::draw(Surface& surface, const Theme& theme) const
{
    surface.fill(m_rect, 0, theme.background);
    drawPicture(surface, m_picture, theme, {m_rect});

    Point next{m_picture.bounds.x, m_picture.bounds.bottom() + margin};
    m_legend.draw(surface, theme, next, m_textWidth);
    next.y += m_legend.sizeWithin(m_textWidth).height + lineHeight / 2 + 2;
    for (const Line& line : m_caption) {
        surface.text(next, line.text, faceOf(line.notice), line.notice ? theme.warning : theme.mutedText);
        next.y += lineHeight;
    }
}

} // namespace arcscope
