#include "app/gui/MainWindow.h"

#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"
#include "app/gui/actions/FileActions.h"
#include "app/gui/canvas/Canvas.h"
#include "app/gui/panels/ClassPanel.h"
#include "app/gui/panels/FunctionPanel.h"
#include "app/gui/panels/GraphPanel.h"
#include "app/gui/panels/Notices.h"
#include "app/gui/tabs/Tabs.h"

#include "app/gui/panels/StatusLine.h"
#include "app/gui/panels/WelcomePage.h"

#include <QBoxLayout>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabWidget>

namespace arcscope {
namespace {

QString titleOf(const Session& session)
{
    constexpr qsizetype longestName = 120;
    QStringList parts;
    if (const auto focus = session.focus())
        parts << toQt(session.scene().document->labelOf(*focus)).right(longestName);
    if (session.isOpen() && !session.scene().document->program().name.empty())
        parts << toQt(session.scene().document->program().name);
    parts << u"Arcscope"_s;
    // Qt takes a single "[*]" for its mark of unsaved changes.
    return parts.join(u" — "_s).replace(u"[*]"_s, u"[*][*]"_s);
}

/// Two panes, of which the one at `panelIndex` keeps `panelSize` as the window grows.
QSplitter* split(Qt::Orientation orientation, QWidget* first, QWidget* second, int panelIndex, int panelSize)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(panelIndex, 0);
    splitter->setStretchFactor(1 - panelIndex, 1);
    splitter->setCollapsible(1 - panelIndex, false);
    splitter->setSizes({panelSize, panelSize});
    return splitter;
}

QWidget* makeBrowser(const Commands& commands, Canvas* canvas)
{
    Session& session = commands.session;
    auto* lists = new QTabWidget;
    lists->setAccessibleName(u"Lists"_s);
    lists->addTab(new FunctionPanel(session), u"Functions"_s);
    lists->addTab(makeClassPanel(session), u"Classes"_s);
    return split(Qt::Horizontal, lists, split(Qt::Vertical, canvas, makeTabs(commands), 1, 240), 0, 320);
}

QWidget* makeCentre(Session& session, QWidget* welcome, QWidget* browser)
{
    auto* pages = new QStackedWidget;
    pages->addWidget(welcome);
    pages->addWidget(browser);
    QObject::connect(&session, &Session::documentChanged, pages,
                     [=, &session] { pages->setCurrentWidget(session.isOpen() ? browser : welcome); });

    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeFailureBar(session));
    layout->addWidget(makeWarningBar(session));
    layout->addWidget(pages, 1);
    return centre;
}

} // namespace

MainWindow::MainWindow(Session& session)
{
    Canvas* canvas = makeGraphPanel(session);

    const Commands commands(*this, session);
    const auto* files = new FileActions(commands);
    addRecentActions(commands);
    addReloadActions(commands);
    addNavigationActions(commands);
    addExploreActions(commands, *canvas);
    addCanvasActions(commands, *canvas);
    addOptionActions(commands);
    addFilterActions(commands);
    addRunActions(commands);
    addThemeActions(commands);
    addExportActions(commands);
    addWindowActions(commands);
    commands.track(this, [this, &session] { setWindowTitle(titleOf(session)); });

    setCentralWidget(makeCentre(session, makeWelcomePage(session, *files), makeBrowser(commands, canvas)));
    centralWidget()->setFocusProxy(canvas);
    connect(&session, &Session::documentChanged, canvas, [canvas] { canvas->setFocus(); });
    setStatusBar(new StatusLine(session, *canvas));
    resize(QSize(1500, 900).boundedTo(screen()->availableSize() * 0.94));
}

} // namespace arcscope
