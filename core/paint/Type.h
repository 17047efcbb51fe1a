#pragma once

#include "core/graph/Counts.h"

class QFont;

// Fonts, and the text that is set in them.

namespace arcscope {

enum class Face : std::uint8_t { Row, AbstractRow, Title, Number, Small };
inline constexpr std::size_t faceCount = 5;

struct FaceSpec {
    int size = 0;
    bool bold = false;
    bool italic = false;
};

/// Verdana has nearly the same widths, for those who open an SVG without the first.
inline constexpr std::string_view fontFamilies = "'DejaVu Sans', Verdana, sans-serif";

FaceSpec specOf(Face face);

/// Unhinted and unkerned, so that text has the same width at every zoom. Starts Qt if the program has not.
QFont fontOf(Face face);

double widthOf(std::string_view text, Face face);

/// "12,345", "1.23M", and "~40" for an estimate.
std::string shortCount(Count count);

/// "12×". Empty when the count is unknown or 0.
std::string timesLabel(const std::optional<Count>& count);

} // namespace arcscope
