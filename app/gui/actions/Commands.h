#pragma once

#include "app/gui/session/Session.h"
#include "app/gui/widgets/PlainText.h"

#include <QMenu>

class QMainWindow;
class QToolBar;
class QToolButton;

namespace arcscope {

/// The menus and the toolbar, which each group of actions adds to. Groups appear in the order in which they add.
class Commands {
public:
    using Condition = std::function<bool()>;

    Commands(QMainWindow& mainWindow, Session& subject);

    /// Adds an action that is enabled while `when` holds. By default that is while something is open.
    QAction* add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run,
                 Condition when = {}) const;

    /// Adds an item that is checked while `checked` holds.
    QAction* addCheck(QMenu* menu, const QString& text, const std::function<void()>& run, const Condition& checked,
                      Condition when = {}) const;

    /// Adds a toolbar button that drops `menu`. Both are enabled while something is open.
    QToolButton* addButton(QMenu* menu) const;

    /// Calls `refresh` now, and after each change of the session for as long as `owner` lives.
    void track(QObject* owner, const std::function<void()>& refresh) const;

    static bool always() { return true; }

    QMainWindow& window;
    Session& session;
    QMenu* const file;
    QMenu* const edit;
    QMenu* const view;
    QMenu* const graph;
    QMenu* const explore; ///< the canvas's context menu repeats what applies to a function
    QMenu* const help;
    QToolBar* const toolBar;
};

/// A name from a program, as the text of a menu item.
inline QString menuTextOf(std::string_view name)
{
    constexpr qsizetype longest = 90;
    return toQt(name).right(longest).replace(u'&', u"&&"_s).replace(u'\t', u' ');
}

/// The text of a button that drops a menu.
inline QString dropDownText(const QString& text)
{
    return text + u" ▾"_s;
}

} // namespace arcscope
