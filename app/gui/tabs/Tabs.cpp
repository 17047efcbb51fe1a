#include "app/gui/tabs/Tabs.h"

#include "app/gui/widgets/PlainText.h"

#include <QTabWidget>

namespace arcscope {

QWidget* makeTabs(Session& /*session*/, const Commands& /*commands*/)
{
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(u"Details"_s);
    return tabs;
}

} // namespace arcscope
