#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"
#include "app/gui/widgets/Settings.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QMainWindow>
#include <QMenu>
#include <QTimer>

namespace arcscope {
namespace {

using namespace std::chrono_literals;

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

void addReloading(const Commands& commands)
{
    Session& session = commands.session;
    const auto wanted = [] { return Settings().value("reload", true).toBool(); };
    commands.addCheck(
        commands.file, u"Reload When Inputs C&hange"_s, [wanted] { Settings().setValue("reload", !wanted()); }, wanted,
        Commands::always);

    auto* watcher = new QFileSystemWatcher(&commands.window);
    // A build writes many files, so this waits for a pause.
    auto* pause = new QTimer(watcher);
    pause->setSingleShot(true);
    pause->setInterval(1s);
    const auto watch = [watcher, &session] {
        if (!watcher->files().isEmpty())
            watcher->removePaths(watcher->files());
        if (!session.isOpen())
            return;
        for (const auto& input : session.scene().document->program().inputs)
            watcher->addPath(QFileInfo(input).absoluteFilePath());
    };
    QObject::connect(watcher, &QFileSystemWatcher::fileChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(&session, &Session::documentChanged, watcher, [pause, watch] {
        pause->stop();
        watch();
    });
    QObject::connect(pause, &QTimer::timeout, &session, [=, &session] {
        watch(); // a file that was replaced is no longer watched
        if (session.isLoading())
            pause->start();
        else if (session.isOpen() && wanted())
            session.reload();
    });
}

} // namespace

void addMemoryActions(const Commands& commands)
{
    Session& session = commands.session;
    QMenu* menu = commands.file->addMenu(u"Open Rece&nt"_s);
    listRecent(*menu, session);
    QObject::connect(&session, &Session::opened, menu, [menu, &session](const Paths& inputs) {
        remember(inputs);
        listRecent(*menu, session);
    });
    addReloading(commands);
}

} // namespace arcscope
