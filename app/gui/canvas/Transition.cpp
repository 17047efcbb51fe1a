#include "app/gui/canvas/Transition.h"

#include "app/gui/canvas/Backdrop.h"
#include "core/paint/QtSurface.h"

#include <QPainter>
#include <QWidget>

namespace arcscope {

Transition::Transition(QWidget& widget)
{
    m_clock.setDuration(160);
    m_clock.setStartValue(0.0);
    m_clock.setEndValue(1.0);
    m_clock.setEasingCurve(QEasingCurve::OutCubic);
    QObject::connect(&m_clock, &QVariantAnimation::valueChanged, &widget, qOverload<>(&QWidget::update));
    QObject::connect(&m_clock, &QVariantAnimation::finished, &widget, qOverload<>(&QWidget::update));
}

void Transition::start(const Picture& before, const Picture& after, Point shift)
{
    constexpr std::size_t mostBlocks = 300;
    if (std::max(before.blocks.size(), after.blocks.size()) > mostBlocks)
        return;
    m_offsets = {};
    bool moves = false;
    for (const PictureBlock& block : after.blocks) {
        const auto was = std::ranges::find(before.blocks, block.block, &PictureBlock::block);
        std::optional<QPointF> offset;
        if (was != before.blocks.end())
            offset = QPointF(was->rect.x + shift.x - block.rect.x, was->rect.y + shift.y - block.rect.y);
        moves = moves || (offset && offset->manhattanLength() > 2);
        m_offsets.add(offset);
    }
    if (moves)
        m_clock.start();
}

void Transition::paint(QPainter& painter, const Picture& picture, const Theme& theme, const Viewport& viewport) const
{
    const double done = m_clock.currentValue().toDouble();
    painter.setRenderHint(QPainter::Antialiasing);
    QtSurface surface(painter);
    for (const BlockIndex block : picture.blocks.ids()) {
        const QPointF offset = m_offsets[block].value_or(QPointF()) * (1 - done);
        painter.setTransform(transformOf(viewport).translate(offset.x(), offset.y()));
        painter.setOpacity(m_offsets[block] ? 1 : done);
        drawBlock(surface, picture, theme, viewport.zoom, block);
    }
}

} // namespace arcscope
