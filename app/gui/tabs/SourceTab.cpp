#include "app/gui/actions/Commands.h"
#include "app/gui/tabs/SourceText.h"
#include "app/gui/tabs/Tabs.h"
#include "app/gui/widgets/ElidedLabel.h"
#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/Refresher.h"
#include "app/gui/widgets/Settings.h"
#include "core/report/Flows.h"
#include "core/report/Report.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFileDialog>
#include <QMimeDatabase>
#include <QProcess>
#include <QPushButton>

namespace arcscope {
namespace {

/// Where the compiler found the file, or else the longest tail of its path below a folder that the user has located,
/// an input, or an input's folder.
QString locate(const SourceFile& file, const Sources& sources)
{
    if (const QFileInfo original(toQt(file.location)); original.isAbsolute() && original.isFile())
        return original.filePath();
    QStringList folders = Settings().value("sourceFolders").toStringList();
    for (const auto& input : sources.inputs)
        folders << toQt(input.string()) << toQt(input.parent_path().string());
    folders.removeDuplicates();
    for (QStringList parts = toQt(file.location).split(u'/', Qt::SkipEmptyParts); !parts.isEmpty();
         parts.removeFirst()) {
        for (const QString& folder : folders) {
            if (const QFileInfo candidate(folder + u'/' + parts.join(u'/')); candidate.isFile())
                return QDir::cleanPath(candidate.filePath());
        }
    }
    return {};
}

std::map<int, SourceText::Note> notesOf(const Session& session, NodeId node, FileId file)
{
    const Document& document = *session.scene().document;
    const Graph& graph = document.graph();
    std::map<int, SourceText::Note> notes;
    const auto noteAt = [&notes](Position position) -> SourceText::Note& {
        return notes[static_cast<int>(position.line)];
    };
    if (const auto start = graph.nodes[node].position; start && start->file == file && session.counts().of(node))
        noteAt(*start).count = cellTextOf(session.counts().of(node));
    if (const auto flow = flowOf(subjectOf(document.program(), session.scene().options).runs, node)) {
        for (const auto& [position, count] : lineCountsOf(*flow)) {
            if (position.file == file)
                noteAt(position).count = cellTextOf(count);
        }
    }
    for (const EdgeId id : graph.edgesFrom(node)) {
        const Edge& edge = graph.edges[id];
        if (graph.nodes[edge.to].library && !session.scene().options.showLibrary)
            continue;
        std::set<Position> lines;
        for (const CallSite& site : edge.sites) {
            if (site.position && site.position->file == file)
                lines.insert(*site.position);
        }
        for (const Position line : lines) {
            const auto here = session.counts().at(graph, id, line);
            const auto total = session.counts().of(id);
            QString& calls = noteAt(line).calls;
            calls += (calls.isEmpty() ? u"→ "_s : u" · "_s) + toQt(document.labelOf(edge.to)).section(u"::"_s, -1);
            if (here || total)
                calls += u" ×"_s + (here ? cellTextOf(here) : cellTextOf(total) + u" on all its lines"_s);
        }
    }
    return notes;
}

class SourceTab : public QWidget {
public:
    explicit SourceTab(const Commands& commands)
        : m_session(commands.session), m_name(new ElidedLabel("muted")), m_text(new SourceText),
          m_refresher(new Refresher(*this, [this] { refresh(); }))
    {
        m_name->setAccessibleName(u"Source file"_s);
        auto* header = new QHBoxLayout;
        header->setContentsMargins(12, 0, 8, 2);
        header->addWidget(m_name, 1);
        const auto hasSource = [this] { return m_session.selection().has_value(); };
        for (QAction* action :
             {commands.add(commands.edit, u"Locate Sources…"_s, {}, [this] { askForFolder(); }),
              commands.add(commands.edit, u"Open in Editor"_s, {u"F4"_s}, [this] { edit(); }, hasSource)}) {
            auto* button = new QPushButton(action->text());
            button->setProperty("role", u"link"_s);
            connect(button, &QPushButton::clicked, action, &QAction::trigger);
            header->addWidget(button);
        }
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(header);
        layout->addWidget(m_text, 1);
        setFocusProxy(m_text);

        connect(&m_session, &Session::documentChanged, this, [this] {
            m_file.clear();
            m_line.reset();
        });
        connect(&m_session, &Session::countsChanged, m_refresher, &Refresher::outdate);
        connect(&m_session, &Session::selectionChanged, this, [this] { aimAt({}); });
        connect(&m_session, &Session::lineRequested, this, &SourceTab::aimAt);
    }

private:
    void aimAt(std::optional<Position> line)
    {
        m_line = line;
        m_refresher->outdate();
    }

    void refresh()
    {
        const auto node = m_session.selection();
        if (!node)
            return showNothing(u"Select a function."_s);
        const Document& document = *m_session.scene().document;
        const auto position = m_line ? m_line : document.graph().nodes[*node].position;
        if (!position)
            return showNothing(u"The inputs do not say where this function is written. A build with -g does."_s);
        const SourceFile& source = document.graph().files[position->file];
        if (const QString path = locate(source, document.sources()); path.isEmpty() || path != m_file) {
            constexpr qint64 longest = 16 << 20;
            QFile file(path);
            if (path.isEmpty() || !file.open(QFile::ReadOnly | QFile::Text))
                return showNothing(u"Cannot read %1. If it has moved, locate its folder."_s.arg(toQt(source.path)));
            m_text->setPlainText(QString::fromUtf8(file.read(longest)));
            m_file = path;
        }
        m_name->setLine(u"%1:%2"_s.arg(toQt(source.path), QString::number(position->line)));
        m_text->setNotes(notesOf(m_session, *node, position->file));
        m_text->showLine(static_cast<int>(position->line));
    }

    void showNothing(const QString& reason)
    {
        m_file.clear();
        m_name->setLine(reason);
        m_text->clear();
        m_text->setNotes({});
    }

    void askForFolder()
    {
        auto* dialog = new QFileDialog(this, u"Locate the Folder of the Sources"_s);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::Directory);
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            QStringList folders = dialog->selectedFiles() + Settings().value("sourceFolders").toStringList();
            folders.removeDuplicates();
            Settings().setValue("sourceFolders", folders);
            m_refresher->outdate();
        });
        dialog->open();
    }

    void edit()
    {
        if (!isVisible())
            refresh();
        if (m_file.isEmpty()) {
            Q_EMIT m_session.failed(u"The source of this function was not found. The Source tab says why."_s);
            return;
        }
        QStringList command = QProcess::splitCommand(qEnvironmentVariable("ARCSCOPE_EDITOR"));
        command.replaceInStrings(u"%l"_s, QString::number(m_text->line())).replaceInStrings(u"%f"_s, m_file);
        // The path comes from the program under study, so the desktop gets it only if it would show it as text.
        const bool started = command.isEmpty()
                                 ? QMimeDatabase().mimeTypeForFile(m_file).name().startsWith(u"text/"_s) &&
                                       QDesktopServices::openUrl(QUrl::fromLocalFile(m_file))
                                 : QProcess::startDetached(command.front(), command.mid(1));
        if (!started)
            Q_EMIT m_session.failed(
                u"No editor started for %1. Set ARCSCOPE_EDITOR to a command such as: code -g %f:%l"_s.arg(m_file));
    }

    Session& m_session;
    ElidedLabel* m_name;
    SourceText* m_text;
    Refresher* m_refresher;
    QString m_file;                 ///< whose text is shown
    std::optional<Position> m_line; ///< in place of the selected function's first
};

} // namespace

QWidget* makeSourceTab(const Commands& commands)
{
    return new SourceTab(commands);
}

} // namespace arcscope
