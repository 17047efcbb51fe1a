#pragma once

#include "core/paint/Draw.h"
#include "core/paint/Legend.h"

#include <QImage>

class QPainter;

namespace arcscope {

/// What floats above the picture: its legend, and a minimap while some of it is out of sight.
class Overlays {
public:
    Overlays(const Picture& picture, const Theme& theme);

    void paint(QPainter& painter, const Viewport& viewport);

    /// What the legend takes from the bottom of a widget of that width.
    double legendHeight(double width) const;

    bool minimapContains(QPointF position, const Viewport& viewport) const;

    /// The point of the picture that a position on the minimap stands for.
    Point pointOnMinimap(QPointF position, const Viewport& viewport) const;

private:
    std::optional<Rect> minimapRect(const Viewport& viewport) const;
    Rect onMinimap(const Rect& rect) const;
    QImage renderMinimap(double pixelRatio) const;
    double legendWidth(double width) const;

    const Picture& m_picture;
    Theme m_theme;
    Legend m_legend;
    double m_scale; ///< of the minimap
    Size m_minimapSize;
    QImage m_minimap;
};

} // namespace arcscope
