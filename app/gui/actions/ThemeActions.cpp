#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"
#include "app/gui/canvas/Canvas.h"
#include "app/gui/widgets/Style.h"

#include <QEvent>
#include <QMainWindow>
#include <QMenu>

namespace arcscope {
namespace {

void dress(const QWidget& window)
{
    applyTheme(preferredTheme());
    for (Canvas* canvas : window.findChildren<Canvas*>())
        canvas->setTheme(currentTheme());
}

class SystemFollower : public QObject {
public:
    explicit SystemFollower(QWidget& window) : QObject(&window), m_window(window) { window.installEventFilter(this); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::ThemeChange)
            dress(m_window);
        return QObject::eventFilter(watched, event);
    }

private:
    QWidget& m_window;
};

} // namespace

void addThemeActions(const Commands& commands)
{
    QMenu* menu = commands.view->addMenu(u"&Theme"_s);
    for (const auto& item : {std::pair(u"As the &System"_s, ThemeChoice::System),
                             std::pair(u"&Light"_s, ThemeChoice::Light), std::pair(u"&Dark"_s, ThemeChoice::Dark)}) {
        const ThemeChoice choice = item.second;
        commands.addCheck(
            menu, item.first,
            [&window = commands.window, choice] {
                setThemeChoice(choice);
                dress(window);
            },
            [choice] { return themeChoice() == choice; }, Commands::always);
    }
    new SystemFollower(commands.window);
}

} // namespace arcscope
