#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"
#include "app/gui/widgets/Settings.h"

#include <QFileInfo>
#include <QMenu>

namespace arcscope {
namespace {

void listRecent(QMenu& menu, Session& session)
{
    menu.clear();
    for (const QVariant& entry : Settings().value("recent").toList()) {
        const QStringList names = entry.toStringList();
        Paths inputs;
        std::ranges::transform(names, std::back_inserter(inputs), pathOf);
        const QString more = names.size() > 1 ? u" and %1 more"_s.arg(names.size() - 1) : QString();
        menu.addAction(menuTextOf(names.value(0).toStdString()) + more, &session,
                       [&session, inputs] { session.open({.sources = {inputs}}); });
    }
    menu.setEnabled(!menu.isEmpty());
}

void remember(const Paths& inputs)
{
    constexpr qsizetype most = 10;
    QStringList names;
    for (const auto& input : inputs)
        names << QFileInfo(input).absoluteFilePath();
    Settings settings;
    QVariantList recent = settings.value("recent").toList();
    recent.removeIf([&names](const QVariant& entry) { return entry.toStringList() == names; });
    recent.prepend(names);
    settings.setValue("recent", recent.mid(0, most));
}

} // namespace

void addRecentActions(const Commands& commands)
{
    Session& session = commands.session;
    QMenu* menu = commands.file->addMenu(u"Open Rece&nt"_s);
    listRecent(*menu, session);
    QObject::connect(&session, &Session::opened, menu, [menu, &session](const Paths& inputs) {
        remember(inputs);
        listRecent(*menu, session);
    });
}

} // namespace arcscope
