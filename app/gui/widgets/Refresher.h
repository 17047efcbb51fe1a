#pragma once

#include <QEvent>
#include <QWidget>

#include <functional>
#include <utility>

namespace arcscope {

/// Keeps a widget up to date while it is visible, so that a hidden tab costs nothing. The widget owns it.
class Refresher : public QObject {
public:
    Refresher(QWidget& widget, std::function<void()> refresh)
        : QObject(&widget), m_widget(widget), m_refresh(std::move(refresh))
    {
        widget.installEventFilter(this);
    }

    void outdate()
    {
        m_outdated = !m_widget.isVisible();
        if (!m_outdated)
            m_refresh();
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Show && std::exchange(m_outdated, false))
            m_refresh();
        return QObject::eventFilter(watched, event);
    }

private:
    QWidget& m_widget;
    std::function<void()> m_refresh;
    bool m_outdated = true;
};

} // namespace arcscope
