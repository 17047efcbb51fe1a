#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace arcscope {

class Canvas;
class ElidedLabel;
class Session;

/// How much is shown and hidden, the progress of background work with a way to cancel it, and the zoom.
class StatusLine : public QStatusBar {
public:
    StatusLine(Session& session, const Canvas& canvas);

private:
    void showSummary();
    void showProgress();

    Session& m_session;
    ElidedLabel* m_summary;
    QWidget* m_work;
    QLabel* m_activity;
    QProgressBar* m_bar;
    QTimer m_patience;     ///< work that ends before it runs out is never shown
    QTimer m_announcement; ///< brings the summary back
};

} // namespace arcscope
