#pragma once

#include "app/gui/widgets/PlainText.h"

#include <QLabel>
#include <QPainter>

namespace arcscope {

/// One line of plain text that never widens its window. What does not fit is in the tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "")
    {
        setTextFormat(Qt::PlainText);
        setProperty("role", QString::fromLatin1(role));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    void setLine(const QString& line)
    {
        setText(line);
        setToolTip(plainToolTip(line));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const QRect area = contentsRect();
        QPainter(this).drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                                fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
    }
};

} // namespace arcscope
