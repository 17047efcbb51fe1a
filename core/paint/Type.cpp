#include "core/paint/Type.h"

#include "core/support/Text.h"

#include <QFont>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QLoggingCategory>
#include <fmt/core.h>

#include <array>

namespace arcscope {
namespace {

/// Qt reaches fonts only through an application object. This one lives until the process ends.
void startQt()
{
    if (QCoreApplication::instance() != nullptr)
        return;
    static std::array<std::string, 3> words{"arcscope", "-platform", "offscreen"};
    static std::array arguments{words[0].data(), words[1].data(), words[2].data()};
    static int count = arguments.size();
    qunsetenv("QT_QPA_PLATFORMTHEME");                                   // a desktop's theme would open the display
    QLoggingCategory::setFilterRules(QStringLiteral("*.warning=false")); // they are about the missing desktop
    QGuiApplication::setDesktopSettingsAware(false);
    [[maybe_unused]] static const auto* application = new QGuiApplication(count, arguments.data());
}

} // namespace

FaceSpec specOf(Face face)
{
    switch (face) {
    case Face::Row: return {.size = 12};
    case Face::AbstractRow: return {.size = 12, .italic = true};
    case Face::Title: return {.size = 12, .bold = true};
    case Face::Number: return {.size = 11};
    case Face::Small: break;
    }
    return {.size = 10};
}

QFont fontOf(Face face)
{
    startQt();
    const FaceSpec spec = specOf(face);
    QFont font(QStringLiteral("DejaVu Sans"));
    font.setPixelSize(spec.size);
    font.setBold(spec.bold);
    font.setItalic(spec.italic);
    font.setKerning(false);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferNoShaping | QFont::NoSubpixelAntialias));
    return font;
}

double widthOf(std::string_view text, Face face)
{
    // Adding up known advances is far quicker than shaping, and the same for scripts that need no shaping.
    constexpr char16_t firstShaped = 0x300;
    constexpr char16_t ellipsis = u'…';
    thread_local std::array<std::array<float, firstShaped + 1>, faceCount> advances{};

    const QString characters = QString::fromUtf8(text);
    double width = 0;
    for (const QChar character : characters) {
        if (character.unicode() >= firstShaped && character != ellipsis)
            return QFontMetricsF(fontOf(face)).horizontalAdvance(characters);
        float& advance = advances[indexOf(face)][std::min(character.unicode(), firstShaped)];
        if (advance == 0)
            advance = static_cast<float>(QFontMetricsF(fontOf(face)).horizontalAdvance(QString(character)));
        width += advance;
    }
    return width;
}

std::string shortCount(Count count)
{
    const std::string_view mark = count.basis == Basis::Estimated ? "~" : "";
    if (count.value < 1'000'000)
        return fmt::format("{}{}", mark, withCommas(count.value));
    std::string_view units = "MGTPE";
    double scaled = static_cast<double>(count.value) / 1e6;
    while (scaled >= 999.5) {
        scaled /= 1000;
        units.remove_prefix(1);
    }
    return fmt::format("{}{:.{}f}{}", mark, scaled, scaled < 9.995 ? 2 : scaled < 99.95 ? 1 : 0, units.front());
}

std::string timesLabel(const std::optional<Count>& count)
{
    return count && count->value > 0 ? shortCount(*count) + "×" : std::string();
}

} // namespace arcscope
