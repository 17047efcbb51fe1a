#pragma once

#include "app/gui/inbox/Inbox.h"
#include "core/paint/Draw.h"

#include <QImage>

#include <thread>

class QPainter;
class QWidget;

namespace arcscope {

/// The drawn picture as an image, so that hovering and selecting redraw nothing. A large picture is drawn on another
/// thread; until that is done the last image is moved and scaled into place.
class Backdrop {
public:
    explicit Backdrop(QWidget& widget) : m_widget(widget) {}

    void reset(std::shared_ptr<const Picture> picture, const Theme& theme);
    void paint(QPainter& painter, const Viewport& viewport);

private:
    struct Frame {
        Viewport viewport;
        QImage image;
    };

    void renderInBackground(const Viewport& viewport);

    QWidget& m_widget;
    std::shared_ptr<const Picture> m_picture;
    Theme m_theme;
    Frame m_frame;
    Inbox m_inbox;
    std::jthread m_worker;
};

/// From the picture's coordinates to the widget's.
QTransform transformOf(const Viewport& viewport);

} // namespace arcscope
