#include "app/gui/panels/GraphPanel.h"

#include "app/gui/canvas/Canvas.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"

namespace arcscope {

Canvas* makeGraphPanel(Session& session)
{
    auto* canvas = new Canvas;
    canvas->setAccessibleName(u"Call graph"_s);
    canvas->setTheme(currentTheme());

    QObject::connect(&session, &Session::sceneChanged, canvas, [canvas, &session](Session::Change change) {
        const bool fresh = change == Session::Change::NewSubject;
        canvas->setPicture(session.scene().picture, fresh ? Canvas::Placement::Fit : Canvas::Placement::Keep);
    });
    QObject::connect(&session, &Session::documentChanged, canvas, [canvas] { canvas->setSelection({}); });
    QObject::connect(&session, &Session::selectionChanged, canvas,
                     [canvas, &session] { canvas->setSelection(session.selection()); });
    QObject::connect(&session, &Session::revealRequested, canvas, &Canvas::reveal);

    QObject::connect(canvas, &Canvas::selected, &session, &Session::select);
    QObject::connect(canvas, &Canvas::refocusRequested, &session, &Session::focusOn);
    QObject::connect(canvas, &Canvas::foldToggled, &session, &Session::toggleFold);
    QObject::connect(canvas, &Canvas::moreRequested, &session, &Session::toggleMembers);
    QObject::connect(canvas, &Canvas::edgeClicked, &session, [&session](const ViewEdge& edge) {
        edge.edge ? session.selectEdge(*edge.edge) : session.select(edge.from);
    });
    return canvas;
}

} // namespace arcscope
