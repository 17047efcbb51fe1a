#include "app/gui/actions/Commands.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace arcscope {

Commands::Commands(QMainWindow& mainWindow, Session& subject)
    : window(mainWindow), session(subject), file(window.menuBar()->addMenu(u"&File"_s)),
      edit(window.menuBar()->addMenu(u"&Edit"_s)), view(window.menuBar()->addMenu(u"&View"_s)),
      graph(window.menuBar()->addMenu(u"&Graph"_s)), explore(window.menuBar()->addMenu(u"E&xplore"_s)),
      help(window.menuBar()->addMenu(u"&Help"_s)), toolBar(window.addToolBar(u"Toolbar"_s))
{
    toolBar->setMovable(false);
    toolBar->setToolButtonStyle(Qt::ToolButtonTextOnly);
    toolBar->toggleViewAction()->setVisible(false);
}

QAction* Commands::add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                       const std::function<void()>& run, Condition when) const
{
    QAction* action = menu->addAction(text);
    action->setShortcuts(keys);
    QObject::connect(action, &QAction::triggered, action, run);
    track(action, [action, when = std::move(when), &subject = session] {
        action->setEnabled(when ? when() : subject.isOpen());
    });
    return action;
}

QAction* Commands::addCheck(QMenu* menu, const QString& text, const std::function<void()>& run,
                            const Condition& checked, Condition when) const
{
    QAction* action = add(menu, text, {}, run, std::move(when));
    action->setCheckable(true);
    const auto refresh = [action, checked] { action->setChecked(checked()); };
    track(action, refresh);
    QObject::connect(action, &QAction::triggered, action, refresh);
    QObject::connect(menu, &QMenu::aboutToShow, action, refresh);
    return action;
}

QToolButton* Commands::addButton(QMenu* menu) const
{
    const QString name = menu->title().remove(u'&');
    auto* button = new QToolButton;
    button->setText(dropDownText(name));
    button->setAccessibleName(name);
    button->setToolTip(name);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    toolBar->addWidget(button);
    track(button, [button, menu, &subject = session] {
        button->setEnabled(subject.isOpen());
        menu->setEnabled(subject.isOpen());
    });
    return button;
}

void Commands::track(QObject* owner, const std::function<void()>& refresh) const
{
    QObject::connect(&session, &Session::stateChanged, owner, refresh);
    refresh();
}

} // namespace arcscope
