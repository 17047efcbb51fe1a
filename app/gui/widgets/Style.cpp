#include "app/gui/widgets/Style.h"

#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Settings.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

// A static library's resources are linked only when something names them, which cannot be done in a namespace.
static void linkResources()
{
    Q_INIT_RESOURCE(window);
}

namespace arcscope {
namespace {

Theme& applied()
{
    static Theme theme = Theme::light();
    return theme;
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(toQt(theme.nativeHeader), toQt(theme.block));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, toQt(theme.text));
        palette.setColor(QPalette::Disabled, role, toQt(theme.fadedText));
    }
    palette.setColor(QPalette::Base, toQt(theme.block));
    palette.setColor(QPalette::Highlight, toQt(theme.selection));
    palette.setColor(QPalette::PlaceholderText, toQt(theme.mutedText));
    palette.setColor(QPalette::Link, toQt(theme.accent));
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(u":/window.qss"_s);
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<QString, Colour> colours[] = {
        {u"@canvas"_s, theme.background},
        {u"@surface"_s, theme.block},
        {u"@well"_s, theme.nativeHeader},
        {u"@line"_s, mix(theme.block, theme.border, 0.3)},
        {u"@outline"_s, mix(theme.block, theme.border, 0.55)},
        {u"@text"_s, theme.text},
        {u"@muted"_s, theme.mutedText},
        {u"@faded"_s, theme.fadedText},
        {u"@accent"_s, theme.accent},
        {u"@selection"_s, theme.selection},
        {u"@hover"_s, theme.hover},
        {u"@caution"_s, theme.heat(0)},
        {u"@failure"_s, mix(theme.block, Colour{0xe5484d}, 0.14)},
    };
    for (const auto& [name, colour] : colours)
        sheet.replace(name, toQt(colour).name());
    return sheet;
}

} // namespace

void applyTheme(const Theme& theme)
{
    linkResources();
    applied() = theme;
    QApplication::setStyle(u"Fusion"_s);
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

ThemeChoice themeChoice()
{
    const int stored = Settings().value("theme").toInt();
    return stored == 1 ? ThemeChoice::Light : stored == 2 ? ThemeChoice::Dark : ThemeChoice::System;
}

void setThemeChoice(ThemeChoice choice)
{
    Settings().setValue("theme", static_cast<int>(choice));
}

const Theme& preferredTheme()
{
    if (themeChoice() != ThemeChoice::System)
        return themeChoice() == ThemeChoice::Dark ? Theme::dark() : Theme::light();
    QApplication::setPalette(QPalette()); // one that sets nothing brings the system's back
    const QPalette system = QApplication::palette();
    return system.window().color().lightness() < system.windowText().color().lightness() ? Theme::dark()
                                                                                         : Theme::light();
}

const Theme& currentTheme()
{
    return applied();
}

} // namespace arcscope
