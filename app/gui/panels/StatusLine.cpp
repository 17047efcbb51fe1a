#include "app/gui/panels/StatusLine.h"

#include "app/gui/canvas/Canvas.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/ElidedLabel.h"
#include "core/support/Text.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace arcscope {
namespace {

using namespace std::chrono_literals;

std::string summaryOf(const Scene& scene)
{
    const Program& program = scene.document->program();
    std::string text = scene.picture->summary + " · ";
    std::uint64_t records = 0;
    std::uint64_t matched = 0;
    const std::span<const Run> runs = runsOf(program, scene.options);
    for (const Run& run : runs) {
        records += run.records;
        matched += run.matchedRecords;
    }
    if (program.runs.empty())
        text += "no profile";
    else if (matched == records)
        text += counted(runs.size(), "run") + ", every record matched";
    else
        text +=
            counted(runs.size(), "run") + ", " + withCommas(matched) + " of " + counted(records, "record") + " matched";
    return program.missing.empty() ? text : counted(program.missing.size(), "input") + " missing · " + text;
}

} // namespace

StatusLine::StatusLine(Session& session, const Canvas& canvas)
    : m_session(session), m_summary(new ElidedLabel), m_work(new QWidget), m_activity(plainLabel()),
      m_bar(new QProgressBar)
{
    setSizeGripEnabled(false);
    m_summary->setObjectName(u"summary"_s);
    m_bar->setAccessibleName(u"Progress"_s);
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(160);
    auto* cancel = new QPushButton(u"Cancel"_s);
    cancel->setProperty("role", u"link"_s);
    QLabel* zoom = plainLabel();

    auto* work = new QHBoxLayout(m_work);
    work->setContentsMargins({});
    work->addWidget(m_activity);
    work->addWidget(m_bar);
    work->addWidget(cancel);
    addWidget(m_summary, 1);
    addPermanentWidget(m_work);
    addPermanentWidget(zoom);
    m_summary->setMinimumHeight(m_work->sizeHint().height());
    m_work->hide();

    m_patience.setSingleShot(true);
    m_announcement.setSingleShot(true);
    const auto showZoom = [this, zoom, &canvas] {
        zoom->setText(m_session.isOpen() ? u"%1 %"_s.arg(100 * canvas.zoom(), 0, 'f', canvas.zoom() < 0.01 ? 2 : 0)
                                         : QString());
    };
    connect(&canvas, &Canvas::zoomChanged, this, showZoom);
    connect(&session, &Session::documentChanged, this, showZoom);
    connect(cancel, &QPushButton::clicked, &session, &Session::cancel);
    connect(&m_patience, &QTimer::timeout, m_work, &QWidget::show);
    connect(&m_announcement, &QTimer::timeout, this, &StatusLine::showSummary);
    connect(&session, &Session::sceneChanged, this, &StatusLine::showSummary);
    connect(&session, &Session::stateChanged, this, &StatusLine::showProgress);
    connect(&session, &Session::announced, this, [this](const QString& message) {
        m_summary->setLine(message);
        m_announcement.start(5s);
    });
    showProgress();
}

void StatusLine::showSummary()
{
    m_summary->setLine(m_session.isOpen() ? toQt(summaryOf(m_session.scene())) : QString());
}

void StatusLine::showProgress()
{
    constexpr std::size_t steps = 1000;
    const auto progress = m_session.progress();
    if (!progress) {
        m_patience.stop();
        m_work->hide();
        return;
    }
    m_activity->setText(toQt(progress->activity) + u'…');
    m_bar->setMaximum(progress->total == 0 ? 0 : steps);
    m_bar->setValue(progress->total == 0 ? 0 : static_cast<int>(progress->done * steps / progress->total));
    if (m_work->isHidden() && !m_patience.isActive())
        m_patience.start(150ms);
}

} // namespace arcscope
