#include "app/gui/canvas/Canvas.h"

#include "app/gui/canvas/Backdrop.h"
#include "app/gui/canvas/Overlays.h"
#include "app/gui/canvas/Transition.h"
#include "core/paint/QtSurface.h"

#include <QPainter>

#include <cmath>

// Where the picture lies in the widget, and painting it there. CanvasInput.cpp has the mouse and the keys.

namespace arcscope {
namespace {

constexpr double margin = 20;
constexpr double zoomStep = 1.25;
constexpr double greatestZoom = 4;
constexpr double greatestFittingZoom = 1.25;
constexpr double leastReadableZoom = 0.62;
constexpr double comfortableZoom = 0.8;

/// Where to centre a window of `extent` along one axis, so that it is near `wanted` and wastes no room.
double centreWithin(double wanted, double start, double length, double extent)
{
    return length <= extent ? start + length / 2 : std::clamp(wanted, start + extent / 2, start + length - extent / 2);
}

QPointF middleOf(QSizeF stage)
{
    return {margin + stage.width() / 2, margin + stage.height() / 2};
}

} // namespace

Canvas::Canvas(QWidget* parent)
    : QWidget(parent), m_backdrop(std::make_unique<Backdrop>(*this)), m_transition(std::make_unique<Transition>(*this))
{
    setAccessibleName(tr("Call graph"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 150);
}

Canvas::~Canvas() = default;

void Canvas::setPicture(std::shared_ptr<const Picture> picture, Placement placement)
{
    const auto before = std::exchange(m_picture, std::move(picture));
    setTheme(m_theme);
    hover({});
    m_drag.reset();
    m_transition->stop();
    const Point corner = m_corner;
    if (placement == Placement::Keep && before && m_picture && keepPlaceFrom(*before))
        m_transition->start(*before, *m_picture, {m_corner.x - corner.x, m_corner.y - corner.y});
    else if (m_picture)
        placeAfresh();
    m_lastUsed.reset();
}

void Canvas::setTheme(const Theme& theme)
{
    m_theme = theme;
    m_backdrop->reset(m_picture, m_theme);
    m_overlays = m_picture ? std::make_unique<Overlays>(*m_picture, m_theme) : nullptr;
    update();
}

void Canvas::setSelection(std::optional<NodeId> node)
{
    m_selection = node;
    if (!node || !m_selectedNodes.contains(*node))
        m_selectedNodes = node ? std::set{*node} : std::set<NodeId>();
    const Hit hit = selectedHit();
    setAccessibleDescription(m_picture ? QString::fromStdString(m_picture->describe(hit)) : QString());
    update();
}

Hit Canvas::selectedHit() const
{
    return m_picture && m_selection ? m_picture->find(*m_selection) : Hit{};
}

Viewport Canvas::viewport() const
{
    return {{m_corner.x, m_corner.y, width() / m_zoom, height() / m_zoom}, m_zoom, true};
}

/// The room for the picture, within the margins and above the legend.
QSizeF Canvas::stage() const
{
    return QSizeF(width() - 2 * margin, height() - 2 * margin - m_overlays->legendHeight(width())).expandedTo({50, 50});
}

double Canvas::fittingZoom() const
{
    const Rect& bounds = m_picture->bounds;
    return std::min(
        {stage().width() / (bounds.width + 1), stage().height() / (bounds.height + 1), greatestFittingZoom});
}

QPointF Canvas::toWidget(Point point) const
{
    return QPointF(point.x - m_corner.x, point.y - m_corner.y) * m_zoom;
}

Point Canvas::toPicture(QPointF position) const
{
    return {m_corner.x + position.x() / m_zoom, m_corner.y + position.y() / m_zoom};
}

QPoint Canvas::positionOf(const Hit& hit) const
{
    return toWidget(m_picture->rectOf(hit).centre()).toPoint();
}

/// Puts a point of the picture at a position of the widget, as far as some of the picture stays in sight.
void Canvas::look(Point point, QPointF position, double zoom)
{
    const Rect& bounds = m_picture->bounds;
    const auto corner = [zoom](double wanted, double start, double end, double extent) {
        constexpr double keptInSight = 40;
        const double pixels = std::clamp(wanted, start * zoom - extent + keptInSight, end * zoom - keptInSight);
        // A line of one pixel is sharp when it runs through the middle of pixels.
        return (std::floor(pixels) + 0.5) / zoom;
    };
    m_corner = {corner(point.x * zoom - position.x(), bounds.x, bounds.right(), width()),
                corner(point.y * zoom - position.y(), bounds.y, bounds.bottom(), height())};
    m_untouched = false;
    update();
    if (std::exchange(m_zoom, zoom) != zoom)
        Q_EMIT zoomChanged(zoom);
}

void Canvas::pan(QPointF pixels)
{
    if (m_picture)
        look(m_corner, pixels, m_zoom);
}

void Canvas::zoomAt(QPointF position, double factor)
{
    if (m_picture)
        look(toPicture(position), position,
             std::clamp(m_zoom * factor, std::min(fittingZoom() / 2, 0.25), greatestZoom));
}

void Canvas::setZoom(double zoom)
{
    const Hit hit = selectedHit();
    const bool inSight = hit.part != Hit::Part::Nothing && rect().contains(positionOf(hit));
    zoomAt(inSight ? positionOf(hit) : rect().center(), zoom / m_zoom);
}

void Canvas::zoomIn()
{
    setZoom(m_zoom * zoomStep);
}

void Canvas::zoomOut()
{
    setZoom(m_zoom / zoomStep);
}

void Canvas::fit()
{
    if (m_picture)
        look(m_picture->bounds.centre(), middleOf(stage()), fittingZoom());
}

void Canvas::placeAfresh()
{
    const Hit root = m_picture->roots.empty() ? Hit{} : m_picture->find(m_picture->roots.front());
    if (fittingZoom() >= leastReadableZoom || root.part == Hit::Part::Nothing) {
        fit();
    } else {
        const Rect& bounds = m_picture->bounds;
        const Point wanted = m_picture->rectOf(root).centre();
        const QSizeF extent = stage() / comfortableZoom;
        look({centreWithin(wanted.x, bounds.x, bounds.width, extent.width()),
              centreWithin(wanted.y, bounds.y, bounds.height, extent.height())},
             middleOf(stage()), comfortableZoom);
    }
    m_untouched = true;
}

bool Canvas::keepPlaceFrom(const Picture& before)
{
    const auto hold = [&](const Rect& was, const Rect& is) {
        look({is.x, is.y}, toWidget({was.x, was.y}), m_zoom);
        return true;
    };
    if (m_lastUsed) {
        const PictureBlock& was = before.blocks[*m_lastUsed];
        const auto is = std::ranges::find(m_picture->blocks, was.name, &PictureBlock::name);
        if (is != m_picture->blocks.end())
            return hold(was.rect, is->rect);
    }
    if (m_untouched)
        return false;
    std::vector<NodeId> anchors = before.roots;
    if (m_selection)
        anchors.insert(anchors.begin(), *m_selection);
    for (const NodeId node : anchors) {
        if (before.places.contains(node) && m_picture->places.contains(node))
            return hold(before.rectOf(before.find(node)), m_picture->rectOf(m_picture->find(node)));
    }
    return false;
}

bool Canvas::reveal(NodeId node)
{
    const Hit hit = m_picture ? m_picture->find(node) : Hit{};
    if (hit.part == Hit::Part::Nothing)
        return false;
    const Rect row = m_picture->rectOf(hit);
    const QRectF shown(toWidget({row.x, row.y}), toWidget({row.right(), row.bottom()}));
    const QRectF clear(0, 0, width(), height() - m_overlays->legendHeight(width()));
    if (m_zoom < leastReadableZoom)
        look(row.centre(), middleOf(stage()), comfortableZoom);
    else if (!clear.contains(shown) || m_overlays->minimapContains(shown.center(), viewport()))
        look(row.centre(), middleOf(stage()), m_zoom);
    return true;
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_picture && m_untouched)
        placeAfresh();
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!m_picture || m_transition->running()) {
        painter.fillRect(rect(), toQt(m_theme.background));
        if (m_picture)
            m_transition->paint(painter, *m_picture, m_theme, viewport());
        return;
    }
    m_backdrop->paint(painter, viewport());

    painter.setTransform(transformOf(viewport()));
    QtSurface surface(painter);
    if (m_hovered != selectedHit())
        drawEmphasis(surface, *m_picture, m_theme, viewport(), m_hovered, Emphasis::Hovered);
    for (const NodeId node : m_selectedNodes)
        drawEmphasis(surface, *m_picture, m_theme, viewport(), m_picture->find(node), Emphasis::Selected);
    painter.resetTransform();
    if (m_drag && m_drag->band) {
        painter.setPen(QPen(toQt(m_theme.accent), 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(*m_drag->band);
    }
    m_overlays->paint(painter, viewport());
}

} // namespace arcscope
