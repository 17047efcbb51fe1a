#pragma once

#include "core/paint/Legend.h"

namespace arcscope {

/// A picture as a file shows it: within margins, above its legend, notices and summary.
class Page {
public:
    explicit Page(const Picture& picture);

    /// In the picture's coordinates, and whole numbers.
    const Rect& rect() const { return m_rect; }
    void draw(Surface& surface, const Theme& theme) const;

private:
    struct Line {
        std::string text;
        bool notice = false;
    };

    void addParagraph(std::string_view text, bool notice);

    const Picture& m_picture;
    Legend m_legend;
    double m_textWidth;
    std::vector<Line> m_caption;
    Rect m_rect;
};

} // namespace arcscope
