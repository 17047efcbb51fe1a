#include "app/gui/canvas/Canvas.h"
#include "app/gui/session/Session.h"
#include "app/gui/tabs/FlowPicture.h"
#include "app/gui/tabs/Tabs.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Refresher.h"
#include "app/gui/widgets/Style.h"
#include "core/report/Flows.h"
#include "core/report/Report.h"

#include <QLabel>
#include <QStackedWidget>

namespace arcscope {
namespace {

class FlowTab : public QStackedWidget {
public:
    explicit FlowTab(Session& session) : m_session(session), m_remark(plainLabel({}, "muted")), m_canvas(new Canvas)
    {
        m_remark->setAlignment(Qt::AlignCenter);
        m_remark->setWordWrap(true);
        m_canvas->setAccessibleName(u"Control flow"_s);
        m_canvas->setTheme(currentTheme());
        addWidget(m_remark);
        addWidget(m_canvas);
        setFocusProxy(m_canvas);
        auto* refresher = new Refresher(*this, [this] { refresh(); });
        connect(&session, &Session::selectionChanged, refresher, &Refresher::outdate);
        connect(&session, &Session::countsChanged, refresher, &Refresher::outdate);
        connect(m_canvas, &Canvas::refocusRequested, this, [this](NodeId row) {
            if (m_lines.has(row) && m_lines[row] && m_session.selection())
                m_session.selectLine(*m_session.selection(), *m_lines[row]);
        });
    }

private:
    void refresh()
    {
        m_worker.cancel();
        m_lines = {};
        const auto node = m_session.selection();
        const Scene& scene = m_session.scene();
        const auto flow = node ? flowOf(subjectOf(scene.document->program(), scene.options).runs, *node) : std::nullopt;
        if (!flow) {
            m_remark->setText(node ? u"No run counted within this function. "_s + toQt(howToCountEdges)
                                   : u"Select a function."_s);
            return setCurrentWidget(m_remark);
        }
        const auto work = [flow = *flow, function = scene.document->graph().nodes[*node]](const Job& job) {
            return drawFlow(flow, function, job);
        };
        m_worker.replace("Laying out", work, [this](const FlowPicture& drawn) {
            m_lines = drawn.lines;
            setCurrentWidget(m_canvas);
            m_canvas->setSelection({});
            m_canvas->setPicture(drawn.picture);
        });
    }

    Session& m_session;
    QLabel* m_remark;
    Canvas* m_canvas;
    IdVector<NodeId, std::optional<Position>> m_lines;
    Worker m_worker;
};

} // namespace

QWidget* makeFlowTab(Session& session)
{
    return new FlowTab(session);
}

} // namespace arcscope
