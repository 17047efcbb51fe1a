#pragma once

#include <QString>

namespace arcscope {

/// A tooltip guesses whether its text is markup. This is markup that spells the text out.
inline QString plainToolTip(const QString& text)
{
    using namespace Qt::StringLiterals;
    constexpr qsizetype longestUnwrapped = 160;
    if (text.isEmpty())
        return {};
    return u"<p style='white-space:%1'>%2</p>"_s.arg(text.size() > longestUnwrapped ? u"pre-wrap"_s : u"pre"_s,
                                                     text.toHtmlEscaped());
}

} // namespace arcscope
