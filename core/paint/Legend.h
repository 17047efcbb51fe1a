#pragma once

#include "core/paint/Picture.h"
#include "core/paint/Surface.h"

namespace arcscope {

/// Explains the marks that a picture uses, and no others.
class Legend {
public:
    Legend() = default;
    explicit Legend(const Picture& picture);

    /// It wraps to stay within `width`.
    Size sizeWithin(double width) const;
    void draw(Surface& surface, const Theme& theme, Point corner, double width) const;

private:
    enum class Mark : std::uint8_t { Line, FadedLine, Heat, Fewer, Stub, Abstract, Native, Recursive, Estimate };

    struct Entry {
        Mark mark{};
        std::string_view text;
        EdgeStyle style = EdgeStyle::Calls;
    };

    std::vector<Rect> flow(double width) const;
    static double sampleWidth(Mark mark);
    static void drawSample(Surface& surface, const Theme& theme, const Entry& entry, Point start);

    std::vector<Entry> m_entries;
};

} // namespace arcscope
