#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"
#include "app/gui/panels/SearchBox.h"

#include <QMainWindow>
#include <QMouseEvent>
#include <QToolBar>

namespace arcscope {
namespace {

/// The back and forward buttons of a mouse, wherever in the window they are not otherwise used.
class MouseHistory : public QObject {
public:
    MouseHistory(QWidget& window, Session& session) : QObject(&window), m_session(session)
    {
        window.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
            const auto button = static_cast<QMouseEvent*>(event)->button();
            if (button == Qt::BackButton)
                m_session.goBack();
            else if (button == Qt::ForwardButton)
                m_session.goForward();
        }
        return QObject::eventFilter(watched, event);
    }

private:
    Session& m_session;
};

void addArrow(QToolBar& toolBar, QAction* action, const QString& arrow)
{
    const QString name = action->iconText();
    action->setToolTip(u"%1 (%2)"_s.arg(name, action->shortcut().toString(QKeySequence::NativeText)));
    action->setIconText(arrow);
    toolBar.addAction(action);
    toolBar.widgetForAction(action)->setAccessibleName(name);
    toolBar.widgetForAction(action)->setProperty("role", u"arrow"_s);
}

} // namespace

void addNavigationActions(const Commands& commands)
{
    Session& session = commands.session;
    QAction* back = commands.add(
        commands.view, u"&Back"_s, {u"Alt+Left"_s, Qt::Key_Back}, [&session] { session.goBack(); },
        [&session] { return session.canGoBack(); });
    QAction* forward = commands.add(
        commands.view, u"&Forward"_s, {u"Alt+Right"_s, Qt::Key_Forward}, [&session] { session.goForward(); },
        [&session] { return session.canGoForward(); });
    commands.add(
        commands.edit, u"&Undo"_s, {QKeySequence::Undo}, [&session] { session.goBack(); },
        [&session] { return session.canGoBack(); });
    commands.add(
        commands.edit, u"&Redo"_s, {u"Ctrl+Shift+Z"_s}, [&session] { session.goForward(); },
        [&session] { return session.canGoForward(); });
    commands.add(commands.view, u"&Start of the Program"_s, {u"Alt+Home"_s}, [&session] { session.focusOnStart(); });
    commands.view->addSeparator();
    addArrow(*commands.toolBar, back, u"←"_s);
    addArrow(*commands.toolBar, forward, u"→"_s);
    new MouseHistory(commands.window, session);

    auto* search = new SearchBox(session, commands.window);
    commands.toolBar->addWidget(search);
    commands.toolBar->addSeparator();
    search->setEnabled(session.isOpen());
    commands.add(commands.edit, u"&Go to Function…"_s, {u"Ctrl+K"_s, QKeySequence::Find},
                 [search] { search->startSearch(SearchBox::Purpose::Focus); });
    commands.add(
        commands.edit, u"Find &Paths from the Focus to…"_s, {u"Ctrl+Shift+K"_s},
        [search] { search->startSearch(SearchBox::Purpose::Path); },
        [&session] { return session.focus().has_value(); });
}

} // namespace arcscope
