#include "app/gui/canvas/Backdrop.h"

#include "core/paint/QtSurface.h"

#include <QPainter>
#include <QWidget>

namespace arcscope {
namespace {

/// Rows and edges. So many are drawn within one frame.
constexpr std::size_t mostDrawnAtOnce = 400;

QImage render(const Picture& picture, const Theme& theme, const Viewport& viewport, double pixelRatio,
              const std::stop_token& stop = {})
{
    const QSizeF size = QSizeF(viewport.area.width, viewport.area.height) * viewport.zoom * pixelRatio;
    QImage image(size.toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(toQt(theme.background));
    QPainter painter(&image);
    painter.setTransform(transformOf(viewport));
    QtSurface surface(painter);
    drawPicture(surface, picture, theme, viewport, stop);
    return image;
}

} // namespace

QTransform transformOf(const Viewport& viewport)
{
    return QTransform::fromScale(viewport.zoom, viewport.zoom).translate(-viewport.area.x, -viewport.area.y);
}

void Backdrop::reset(std::shared_ptr<const Picture> picture, const Theme& theme)
{
    m_worker = {};
    m_picture = std::move(picture);
    m_theme = theme;
    m_frame = {};
}

void Backdrop::paint(QPainter& painter, const Viewport& viewport)
{
    const double pixelRatio = m_widget.devicePixelRatioF();
    if (m_frame.viewport != viewport || m_frame.image.devicePixelRatio() != pixelRatio) {
        if (m_picture->rows.size() + m_picture->edges.size() <= mostDrawnAtOnce)
            m_frame = {viewport, render(*m_picture, m_theme, viewport, pixelRatio)};
        else if (!m_worker.joinable())
            renderInBackground(viewport);
    }
    if (m_frame.viewport == viewport) {
        painter.drawImage(0, 0, m_frame.image);
        return;
    }
    const Rect& drawn = m_frame.viewport.area;
    painter.fillRect(m_widget.rect(), toQt(m_theme.background));
    painter.drawImage(transformOf(viewport).mapRect(QRectF(drawn.x, drawn.y, drawn.width, drawn.height)),
                      m_frame.image);
}

// A frame under way is finished even when the viewport has moved on; otherwise a steady drag would never show one.
void Backdrop::renderInBackground(const Viewport& viewport)
{
    m_worker = std::jthread([this, viewport, pixelRatio = m_widget.devicePixelRatioF()](const std::stop_token& stop) {
        const Frame frame{viewport, render(*m_picture, m_theme, viewport, pixelRatio, stop)};
        m_inbox.post(stop, [this, frame] {
            m_worker.join();
            m_frame = frame;
            m_widget.update();
        });
    });
}

} // namespace arcscope
