#include "app/gui/tabs/Tabs.h"

#include "app/gui/actions/Commands.h"
#include "app/gui/panels/RelationsPanel.h"

#include <QMenu>
#include <QTabWidget>

namespace arcscope {

QWidget* makeTabs(const Commands& commands)
{
    Session& session = commands.session;
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(u"Details"_s);
    commands.view->addSeparator();
    QWidget* source = makeSourceTab(commands);
    for (const auto& tab : {std::pair<QString, QWidget*>(u"Calls"_s, new RelationsPanel(session)),
                            {u"Source"_s, source},
                            {u"Control flow"_s, makeFlowTab(session)},
                            {u"Values"_s, makeValuesTab(session)},
                            {u"Findings"_s, makeFindingsTab(session)}}) {
        const int index = tabs->addTab(tab.second, tab.first);
        commands.add(commands.view, tab.first, {u"Alt+%1"_s.arg(index + 1)}, [tabs, index] {
            tabs->setCurrentIndex(index);
            tabs->currentWidget()->setFocus();
        });
    }
    QObject::connect(&session, &Session::lineRequested, tabs, [tabs, source] { tabs->setCurrentWidget(source); });
    return tabs;
}

} // namespace arcscope
