#pragma once

#include "core/paint/Picture.h"
#include "core/paint/Theme.h"

#include <QWidget>

namespace arcscope {

class Backdrop;
class Overlays;
class Transition;
struct Viewport;

/// Shows a picture, and turns the mouse and the keys into requests. It changes no view by itself.
///
/// Dragging, the wheel and the arrow keys pan; Ctrl with the wheel, a pinch, + and - zoom; 0 fits and Home goes to the
/// root. Ctrl with an arrow key moves the selection: along rows, or to the hottest caller or callee.
class Canvas : public QWidget {
    Q_OBJECT

public:
    enum class Placement : std::uint8_t {
        Fit,  ///< a new subject: all of it if it can be read so, or else the part around its root
        Keep, ///< the same subject: the zoom stays, and the block last used stays where it is on the screen
    };

    explicit Canvas(QWidget* parent = nullptr);
    ~Canvas() override;

    /// Null for an empty canvas. The selection is kept.
    void setPicture(std::shared_ptr<const Picture> picture, Placement placement = Placement::Fit);
    const std::shared_ptr<const Picture>& picture() const { return m_picture; }

    void setTheme(const Theme& theme);
    const Theme& theme() const { return m_theme; }

    /// It does not emit `selected`. The function need not be in the picture.
    void setSelection(std::optional<NodeId> node);
    std::optional<NodeId> selection() const { return m_selection; }

    /// Every selected function, `selection` among them. Ctrl with a click adds or removes one, and Shift with a drag
    /// adds those in a rectangle. Selecting a function outside them drops the others.
    const std::set<NodeId>& selectedNodes() const { return m_selectedNodes; }

    /// Scrolls, if need be, until the function can be read. False when it is not in the picture.
    bool reveal(NodeId node);

    void fit();
    void zoomIn();
    void zoomOut();
    void setZoom(double zoom); ///< 1 is 100 %
    double zoom() const { return m_zoom; }

    QPointF toWidget(Point point) const;
    Point toPicture(QPointF position) const;

    /// The middle of a header, row or "more" line, in the widget.
    QPoint positionOf(const Hit& hit) const;

Q_SIGNALS:
    /// The user selected a function, or cleared the selection.
    void selected(std::optional<arcscope::NodeId> node);

    /// A double click or Enter on a function.
    void refocusRequested(arcscope::NodeId node);
    /// A click on a block's header, or Space.
    void foldToggled(arcscope::BlockId block);
    /// A click on "+ N more".
    void moreRequested(arcscope::BlockId block);
    void edgeClicked(const arcscope::ViewEdge& edge);
    /// `node` is set on a row, `block` anywhere in a block, and `edge` on an edge.
    void menuRequested(std::optional<arcscope::NodeId> node, std::optional<arcscope::BlockId> block,
                       QPoint globalPosition, std::optional<arcscope::ViewEdge> edge);
    void zoomChanged(double zoom);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        QPointF last;
        bool moved = false;
        bool onMinimap = false;
        std::optional<QRectF> band; ///< being drawn around functions to select
    };

    Viewport viewport() const;
    QSizeF stage() const;
    double fittingZoom() const;
    void look(Point point, QPointF position, double zoom);
    void zoomAt(QPointF position, double factor);
    void pan(QPointF pixels);
    void placeAfresh();
    bool keepPlaceFrom(const Picture& before);

    Hit hitAt(QPointF position) const;
    Hit selectedHit() const;
    void hover(const Hit& hit);
    void select(std::optional<NodeId> node);
    void click(const Hit& hit);
    void walk(int key);
    void toggleSelected(NodeId node);
    void selectWithin(const QRectF& band);

    std::shared_ptr<const Picture> m_picture;
    Theme m_theme = Theme::light();
    std::unique_ptr<Backdrop> m_backdrop;
    std::unique_ptr<Overlays> m_overlays;
    std::unique_ptr<Transition> m_transition;

    Point m_corner; ///< the point of the picture at the widget's top left
    double m_zoom = 1;
    bool m_untouched = true; ///< the user has not moved the picture, so it is placed anew on a resize

    std::optional<NodeId> m_selection;
    std::set<NodeId> m_selectedNodes;
    std::optional<BlockIndex> m_lastUsed;
    Hit m_hovered;
    std::optional<Drag> m_drag;
};

} // namespace arcscope
