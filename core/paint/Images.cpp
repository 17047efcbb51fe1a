#include "core/paint/Images.h"

#include "core/paint/Page.h"
#include "core/paint/QtSurface.h"
#include "core/paint/SinkDevice.h"
#include "core/support/Error.h"

#include <QBuffer>
#include <QImage>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>

#include <cmath>

namespace arcscope {
namespace {

void paintPage(QPaintDevice& device, const Page& page, const Theme& theme, double scale)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-page.rect().x, -page.rect().y);
    QtSurface surface(painter);
    page.draw(surface, theme);
}

/// Qt stamps a PDF with the time, and the same input must give the same bytes. Blanks keep the file's offsets right.
std::string withoutDate(std::string pdf)
{
    if (const std::size_t start = pdf.find("\n/CreationDate ("); start != std::string::npos) {
        const std::size_t length = pdf.find(')', start) - start;
        pdf.replace(start + 1, length, length, ' ');
    }
    return pdf;
}

} // namespace

void writePng(const Picture& picture, const Sink& sink, const Theme& theme)
{
    constexpr double mostPixels = 100e6;
    constexpr double longestSide = 32000; // QPainter's limit
    constexpr double leastScale = 0.5;

    const Page page(picture);
    const Rect& rect = page.rect();
    const double scale = std::min(
        {2.0, std::sqrt(mostPixels / (rect.width * rect.height)), longestSide / std::max(rect.width, rect.height)});
    QImage image;
    if (scale >= leastScale)
        image = QImage(qRound(rect.width * scale), qRound(rect.height * scale), QImage::Format_RGB32);
    if (image.isNull())
        throw Error(fmt::format("The picture is {} by {} pixels, too large for a PNG that can be read. "
                                "Export it as SVG or PDF, or show less.",
                                rect.width, rect.height));
    image.fill(toQt(theme.background));
    paintPage(image, page, theme, scale);

    constexpr int quickCompression = 80;
    SinkDevice device(sink);
    if (!image.save(&device, "PNG", quickCompression))
        throw Error("The picture could not be encoded as PNG. Export it as SVG or PDF.");
    device.finish();
}

void writePdf(const Picture& picture, const Sink& sink, const Theme& theme)
{
    constexpr double longestSide = 14400; // in points: what PDF readers accept

    const Page page(picture);
    const Rect& rect = page.rect();
    const double scale = std::min(0.75, longestSide / std::max(rect.width, rect.height));
    const QSizeF size(std::ceil(rect.width * scale), std::ceil(rect.height * scale));

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(QString::fromStdString(picture.title));
    writer.setCreator(QStringLiteral("Arcscope"));
    writer.setResolution(72);
    writer.setPageSize(QPageSize(size, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintPage(writer, page, theme, scale);
    sink(withoutDate(buffer.data().toStdString()));
}

} // namespace arcscope
