#pragma once

#include "app/gui/canvas/ToolTip.h"

#include <QString>

#include <filesystem>
#include <string_view>

class QLabel;
class QWidget;

// Qt guesses whether a label or tooltip is markup. Names from a program pass through here, so it never has to.

namespace arcscope {

using namespace Qt::StringLiterals;

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path pathOf(const QString& name);

/// `role` selects its look in the style sheet.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// Shows a long message in a dialog from which it can be copied. Does not block.
void showText(QWidget* parent, const QString& title, const QString& text);

} // namespace arcscope
