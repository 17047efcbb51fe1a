#include "app/gui/canvas/Canvas.h"
#include "app/gui/canvas/Overlays.h"
#include "app/gui/canvas/ToolTip.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace arcscope {
namespace {

constexpr double panStep = 60;

/// The row at the far end of a row's hottest edge in or out.
std::optional<RowIndex> hottestNeighbour(const Picture& picture, const Hit& hit, bool callee)
{
    std::optional<RowIndex> hottest;
    for (const EdgeIndex index : picture.edgesAt(hit)) {
        const PictureEdge& edge = picture.edges[index];
        const auto far = callee ? edge.toRow : edge.fromRow;
        if (far && far != hit.row)
            hottest = far; // edges come coldest first
    }
    return hottest;
}

} // namespace

Hit Canvas::hitAt(QPointF position) const
{
    constexpr double reach = 4;
    if (!m_picture || m_overlays->minimapContains(position, viewport()))
        return {};
    return m_picture->hitAt(toPicture(position), reach / m_zoom);
}

void Canvas::hover(const Hit& hit)
{
    setCursor(hit.part == Hit::Part::Nothing || hit.part == Hit::Part::Row ? Qt::ArrowCursor : Qt::PointingHandCursor);
    if (std::exchange(m_hovered, hit) != hit) {
        QToolTip::hideText();
        update();
    }
}

void Canvas::select(std::optional<NodeId> node)
{
    m_selectedNodes.clear();
    setSelection(node);
    Q_EMIT selected(node);
}

void Canvas::toggleSelected(NodeId node)
{
    if (m_selectedNodes.erase(node) == 0)
        m_selectedNodes.insert(node);
    if (m_selectedNodes.empty())
        return select(std::nullopt);
    setSelection(m_selectedNodes.contains(node) ? node : *m_selectedNodes.begin());
    Q_EMIT selected(m_selection);
}

void Canvas::selectWithin(const QRectF& band)
{
    const QRectF shown = band.normalized();
    for (const PictureRow& row : m_picture->rows) {
        if (shown.intersects({toWidget({row.rect.x, row.rect.y}), toWidget({row.rect.right(), row.rect.bottom()})}))
            m_selectedNodes.insert(row.node);
    }
    update();
    if (!m_selection && !m_selectedNodes.empty()) {
        setSelection(*m_selectedNodes.begin());
        Q_EMIT selected(m_selection);
    }
}

// A receiver may replace the picture, so each signal is the last thing done and carries copies.
void Canvas::click(const Hit& hit)
{
    switch (hit.part) {
    case Hit::Part::Nothing: select(std::nullopt); break;
    case Hit::Part::Row: select(m_picture->rows[hit.row].node); break;
    case Hit::Part::Header:
        m_lastUsed = hit.block;
        Q_EMIT foldToggled(m_picture->blocks[hit.block].block);
        break;
    case Hit::Part::More:
        m_lastUsed = hit.block;
        Q_EMIT moreRequested(m_picture->blocks[hit.block].block);
        break;
    case Hit::Part::Edge: Q_EMIT edgeClicked(ViewEdge(m_picture->edges[hit.edge].source)); break;
    }
}

void Canvas::walk(int key)
{
    if (m_picture->rows.empty())
        return;
    const Hit here = selectedHit();
    const std::size_t rows = m_picture->rows.size();
    std::optional<RowIndex> next = RowIndex{};
    if (here.part == Hit::Part::Row && (key == Qt::Key_Up || key == Qt::Key_Down))
        next = static_cast<RowIndex>((indexOf(here.row) + (key == Qt::Key_Down ? 1 : rows - 1)) % rows);
    else if (here.part == Hit::Part::Row)
        next = hottestNeighbour(*m_picture, here, key == Qt::Key_Right);
    if (!next)
        return;
    reveal(m_picture->rows[*next].node);
    select(m_picture->rows[*next].node);
}

bool Canvas::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && m_picture) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = QString::fromStdString(m_picture->describe(hitAt(help->pos())));
        QToolTip::showText(help->globalPos(), plainToolTip(text), this);
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomAt(gesture->position(), 1 + gesture->value());
            return true;
        }
    }
    return QWidget::event(event);
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (!m_picture || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton)) {
        event->ignore();
        return;
    }
    m_drag = {.last = event->position(), .onMinimap = m_overlays->minimapContains(event->position(), viewport())};
    if (m_drag->onMinimap)
        mouseMoveEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        m_drag->band = QRectF(event->position(), event->position());
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF position = event->position();
    if (!m_drag) {
        hover(hitAt(position));
    } else if (m_drag->band) {
        m_drag->band->setBottomRight(position);
        update();
    } else if (m_drag->onMinimap) {
        m_drag->moved = true;
        look(m_overlays->pointOnMinimap(position, viewport()), rect().center(), m_zoom);
    } else if (m_drag->moved || (position - m_drag->last).manhattanLength() >= QApplication::startDragDistance()) {
        m_drag->moved = true;
        setCursor(Qt::ClosedHandCursor);
        const QPoint step = (position - m_drag->last).toPoint();
        m_drag->last += step;
        pan(step);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    const auto drag = std::exchange(m_drag, std::nullopt);
    const Hit hit = hitAt(event->position());
    hover(hit);
    if (!drag || drag->moved || event->button() != Qt::LeftButton)
        return;
    if (drag->band)
        selectWithin({drag->band->topLeft(), event->position()});
    else if (hit.part == Hit::Part::Row && event->modifiers().testFlag(Qt::ControlModifier))
        toggleSelected(m_picture->rows[hit.row].node);
    else
        click(hit);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    const Hit hit = hitAt(event->position());
    if (hit.part == Hit::Part::Row && event->button() == Qt::LeftButton)
        Q_EMIT refocusRequested(m_picture->rows[hit.row].node);
    else if (hit.part == Hit::Part::Nothing || event->button() != Qt::LeftButton)
        mousePressEvent(event);
}

void Canvas::leaveEvent(QEvent* /*event*/)
{
    hover({});
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    const QPointF notches = QPointF(event->angleDelta()) / notch;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAt(event->position(), std::pow(1.2, notches.y()));
    } else {
        const QPoint pixels = event->pixelDelta().isNull() ? (notches * panStep).toPoint() : event->pixelDelta();
        pan(event->modifiers().testFlag(Qt::ShiftModifier) ? pixels.transposed() : pixels);
    }
    hover(hitAt(event->position()));
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    if (!m_picture || event->modifiers().testFlag(Qt::AltModifier)) {
        event->ignore();
        return;
    }
    const auto move = [&](QPointF direction) {
        if (event->modifiers().testFlag(Qt::ControlModifier))
            walk(event->key());
        else
            pan(-panStep * direction);
    };
    const Hit here = selectedHit();
    switch (event->key()) {
    case Qt::Key_Left: move({-1, 0}); break;
    case Qt::Key_Right: move({1, 0}); break;
    case Qt::Key_Up: move({0, -1}); break;
    case Qt::Key_Down: move({0, 1}); break;
    case Qt::Key_PageUp: pan(QPointF(0, qRound(stage().height()))); break;
    case Qt::Key_PageDown: pan(QPointF(0, -qRound(stage().height()))); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomIn(); break;
    case Qt::Key_Minus: zoomOut(); break;
    case Qt::Key_0: fit(); break;
    case Qt::Key_Home: placeAfresh(); break;
    case Qt::Key_Escape: select(std::nullopt); break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_selection)
            Q_EMIT refocusRequested(*m_selection);
        break;
    case Qt::Key_Space:
        if (here.part != Hit::Part::Nothing)
            click({.part = Hit::Part::Header, .block = here.block});
        break;
    default: event->ignore();
    }
}

void Canvas::contextMenuEvent(QContextMenuEvent* event)
{
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    const Hit hit = byKey ? selectedHit() : hitAt(event->pos());
    std::optional<NodeId> node;
    std::optional<BlockId> block;
    if (hit.part == Hit::Part::Row)
        node = m_picture->rows[hit.row].node;
    if (hit.part != Hit::Part::Nothing && hit.part != Hit::Part::Edge) {
        m_lastUsed = hit.block;
        block = m_picture->blocks[hit.block].block;
    }
    const auto edge = hit.part == Hit::Part::Edge ? std::optional(m_picture->edges[hit.edge].source) : std::nullopt;
    Q_EMIT menuRequested(node, block, byKey && block ? mapToGlobal(positionOf(hit)) : event->globalPos(), edge);
}

} // namespace arcscope
