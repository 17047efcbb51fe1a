#pragma once

#include "core/paint/Picture.h"
#include "core/paint/Type.h"

#include <algorithm>

/// The lengths and marks on which measuring and drawing must agree.
namespace arcscope::metrics {

inline constexpr double headerHeight = 26;
inline constexpr double rowHeight = 22;
inline constexpr double moreHeight = 19;
inline constexpr double rowInset = 2; ///< above the first row and below the last
inline constexpr double padding = 10;
inline constexpr double pillPadding = 7; ///< between a count's pill and the right side
inline constexpr double foldMarkWidth = 12;
inline constexpr double textGap = 12;
inline constexpr double arrowLength = 9;
inline constexpr double labelHeight = 12;
inline constexpr double labelReach = 80; ///< no label or arrowhead lies further from its edge

inline constexpr std::string_view nativeMark = "↗";
inline constexpr std::string_view recursionMark = "↻";
inline constexpr double markGap = 4;

/// What follows a row's name in small type.
inline std::string marksOf(const PictureRow& row)
{
    if (!row.selfCall)
        return std::string(row.native ? nativeMark : "");
    return std::string(recursionMark) + timesLabel(row.selfCall->count);
}

inline double pillWidth(std::string_view figure)
{
    return std::max(28.0, widthOf(figure, Face::Number) + 14);
}

inline std::string moreLabel(std::size_t rows)
{
    return "+ " + shortCount({rows}) + " more";
}

} // namespace arcscope::metrics
