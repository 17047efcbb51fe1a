#include "app/gui/actions/FileActions.h"

#include "app/gui/actions/Commands.h"
#include "app/gui/panels/Notices.h"
#include "core/binary/Executable.h"
#include "core/merge/Merge.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMainWindow>
#include <QMimeData>

namespace arcscope {
namespace {

Paths localPaths(const QList<QUrl>& urls)
{
    Paths paths;
    for (const QUrl& url : urls) {
        if (url.isLocalFile())
            paths.push_back(pathOf(url.toLocalFile()));
    }
    return paths;
}

/// Whether these are profiles, perhaps with their programs, and so belong to what is already open.
bool areProfiles(const Paths& paths)
{
    bool found = false;
    try {
        for (const auto& path : paths) {
            std::error_code unreadable;
            if (!std::filesystem::is_regular_file(path, unreadable))
                return false;
            const FileContent file(path);
            if (isProfile(file.bytes()))
                found = true;
            else if (!isLinkedElf(file.bytes()))
                return false;
        }
    } catch (const Error&) {
        return false; // loading will say what is wrong
    }
    return found;
}

} // namespace

FileActions::FileActions(const Commands& commands)
    : QObject(&commands.window), m_window(commands.window), m_session(commands.session)
{
    QMenu* menu = commands.file;
    m_openFiles = commands.add(
        menu, u"&Open Files…"_s, {QKeySequence::Open}, [this] { ask(Purpose::OpenFiles, u"Open Files"_s); },
        Commands::always);
    m_openFolder = commands.add(
        menu, u"Open &Folder…"_s, {u"Ctrl+Shift+O"_s}, [this] { ask(Purpose::OpenFolder, u"Open Folder"_s); },
        Commands::always);
    m_openExample = commands.add(
        menu, u"Open the E&xample"_s, {}, [this] { m_session.open({.sources = {{installedData("example")}}}); },
        Commands::always);
    commands.add(menu, u"&Add Profile…"_s, {u"Ctrl+Shift+P"_s},
                 [this] { ask(Purpose::Add, u"Add a Profile, with Its Program"_s); });
    menu->addSeparator();
    commands.add(menu, u"&Reload"_s, {u"F5"_s, u"Ctrl+R"_s}, [this] { m_session.reload(); });
    commands.add(menu, u"&Inputs and Warnings"_s, {u"Ctrl+I"_s}, [this] { showLoadReport(m_session, &m_window); });
    commands.add(
        menu, u"&Stop"_s, {QKeySequence::Cancel}, [this] { m_session.cancel(); },
        [this] { return m_session.progress().has_value(); });
    menu->addSeparator();

    m_window.setAcceptDrops(true);
    m_window.installEventFilter(this);
}

void FileActions::ask(Purpose purpose, const QString& title)
{
    auto* dialog = new QFileDialog(&m_window, title, m_folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // There is no filter by name, since inputs are recognised by content.
    dialog->setFileMode(purpose == Purpose::OpenFolder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QDialog::accepted, this, [this, dialog, purpose] {
        m_folder = dialog->directory().path();
        Paths paths = localPaths(dialog->selectedUrls());
        if (purpose == Purpose::Add)
            m_session.add(std::move(paths));
        else
            m_session.open({.sources = {std::move(paths)}});
    });
    dialog->open();
}

bool FileActions::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return QObject::eventFilter(watched, event);
    auto* drop = static_cast<QDropEvent*>(event);
    const Paths paths = localPaths(drop->mimeData()->urls());
    if (paths.empty())
        return false;
    // To accept a move would let the source delete the files.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() != QEvent::Drop)
        return true;
    if (areProfiles(paths))
        m_session.add(paths);
    else
        m_session.open({.sources = {paths}});
    return true;
}

} // namespace arcscope
