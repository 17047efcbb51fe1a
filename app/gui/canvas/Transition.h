#pragma once

#include "core/paint/Draw.h"

#include <QVariantAnimation>

class QPainter;
class QWidget;

namespace arcscope {

/// Slides blocks from where they were on the screen to where they are, so that the eye can follow.
class Transition {
public:
    explicit Transition(QWidget& widget);

    /// `shift` leads from a point of the earlier picture to the one of the later that has its place on the screen.
    void start(const Picture& before, const Picture& after, Point shift);
    void stop() { m_clock.stop(); }
    bool running() const { return m_clock.state() == QAbstractAnimation::Running; }

    void paint(QPainter& painter, const Picture& picture, const Theme& theme, const Viewport& viewport) const;

private:
    QVariantAnimation m_clock;
    IdVector<BlockIndex, std::optional<QPointF>> m_offsets; ///< at the start; empty for a new block
};

} // namespace arcscope
