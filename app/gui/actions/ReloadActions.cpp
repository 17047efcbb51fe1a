#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"
#include "app/gui/widgets/Settings.h"
#include "core/merge/Merge.h"
#include "core/read/Inputs.h"
#include "core/support/Error.h"

#include <QDir>
#include <QFileSystemWatcher>
#include <QMainWindow>
#include <QTimer>

namespace arcscope {
namespace {

using namespace std::chrono_literals;

bool isWanted()
{
    return Settings().value("reload", true).toBool();
}

bool isBitcodeOrProfile(const QString& path)
{
    try {
        const FileContent file(pathOf(path));
        return kindOf(file.bytes()) == InputKind::Bitcode || isProfile(file.bytes(), Search::AtStart);
    } catch (const Error&) {
        return false; // it has gone again, or is not ours to read
    }
}

/// Follows the files that were read, and new ones that come beside them in a folder that was opened.
class InputWatcher : public QFileSystemWatcher {
public:
    InputWatcher(Session& session, QObject* parent) : QFileSystemWatcher(parent), m_session(session)
    {
        // A build writes many files, so this waits for a pause.
        m_pause.setSingleShot(true);
        m_pause.setInterval(1s);
        connect(&m_pause, &QTimer::timeout, this, &InputWatcher::reloadIfOutdated);
        connect(this, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
            if (m_awaited.remove(path))
                removePath(path);
            else
                m_outdated = true;
            m_pause.start();
        });
        connect(this, &QFileSystemWatcher::directoryChanged, &m_pause, qOverload<>(&QTimer::start));
        connect(&session, &Session::documentChanged, this, [this] {
            m_pause.stop();
            watchAfresh();
        });
    }

private:
    void watchAfresh()
    {
        if (const QStringList watched = files() + directories(); !watched.isEmpty())
            removePaths(watched);
        m_outdated = false;
        m_known.clear();
        m_awaited.clear();
        if (!m_session.isOpen())
            return;

        const Document& document = *m_session.scene().document;
        QStringList opened;
        for (const auto& source : document.sources().inputs) {
            if (const QFileInfo info(source); info.isDir())
                opened << QDir(source).absolutePath();
        }
        QStringList paths = opened;
        for (const auto& input : document.program().inputs) {
            const QFileInfo file(input);
            paths << file.absoluteFilePath();
            if (std::ranges::any_of(opened,
                                    [&](const QString& top) { return file.absolutePath().startsWith(top + u'/'); }))
                paths << file.absolutePath();
        }
        paths.removeDuplicates();
        for (const QString& path : std::as_const(paths))
            addPath(path);
        m_known = listing();
    }

    QSet<QString> listing() const
    {
        QSet<QString> paths;
        for (const QDir folder : directories()) {
            for (const QString& name : folder.entryList(QDir::Files, QDir::Unsorted))
                paths << folder.filePath(name);
        }
        return paths;
    }

    void reloadIfOutdated()
    {
        if (m_session.isLoading())
            return m_pause.start();
        const QSet<QString> fresh = listing() - m_known;
        for (const QString& path : fresh) {
            if (QFileInfo(path).size() == 0 && addPath(path))
                m_awaited << path;
        }
        if (!isWanted() || !(m_outdated || std::ranges::any_of(fresh, isBitcodeOrProfile)))
            return;
        watchAfresh(); // a file that was replaced is no longer watched, and the reload may fail
        m_session.reload();
    }

    Session& m_session;
    QTimer m_pause;
    QSet<QString> m_known;   ///< the files in the watched folders
    QSet<QString> m_awaited; ///< new and empty: some profilers make their file at the start, and fill it at the end
    bool m_outdated = false;
};

} // namespace

void addReloadActions(const Commands& commands)
{
    commands.addCheck(
        commands.file, u"Reload When Inputs C&hange"_s, [] { Settings().setValue("reload", !isWanted()); }, isWanted,
        Commands::always);
    new InputWatcher(commands.session, &commands.window);
}

} // namespace arcscope
