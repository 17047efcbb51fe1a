#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"
#include "core/export/Export.h"
#include "core/support/Error.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QRegularExpression>

namespace arcscope {
namespace {

enum class Extent : std::uint8_t { CurrentView, WholeGraph };

QString suggestedName(const Session& session, Extent extent)
{
    constexpr qsizetype longest = 60;
    const Document& document = *session.scene().document;
    QString name = toQt(document.program().name);
    if (const auto focus = session.focus(); focus && extent == Extent::CurrentView)
        name += u'-' + toQt(document.labelOf(*focus));
    const QRegularExpression unsafe(u"[^\\w-]+"_s, QRegularExpression::UseUnicodePropertiesOption);
    return name.replace(unsafe, u"-"_s).left(longest);
}

/// The user may have typed the extension of another format than the one chosen.
Format formatFor(const std::filesystem::path& file, const FormatInfo& chosen)
{
    const auto named = formatOf(file);
    return named && infoOf(*named).extension != chosen.extension ? *named : chosen.format;
}

/// The command that writes the same file, for a POSIX shell.
QString commandFor(Scene scene, const ExportRequest& request)
{
    scene.options = *request.view;
    const FormatInfo& format = infoOf(request.format);
    Names words = argumentsOf(requestOf(scene));
    words.insert(words.begin(),
                 {"arcscope", "export", "--format", std::string(format.name), "-o", request.output.string()});
    if (!format.picture && !format.forPeople && !scene.options.all)
        words.insert(words.begin() + 2, "--as-drawn");
    const QRegularExpression plain(uR"(\A[\w./:=+,@-]+\z)"_s);
    QStringList quoted;
    for (const std::string& word : words)
        quoted << (toQt(word).contains(plain) ? toQt(word) : u'\'' + toQt(word).replace(u'\'', uR"('\'')"_s) + u'\'');
    return quoted.join(u' ');
}

void askForViewFile(QWidget& window, Session& session)
{
    const QString extension = toQt(savedViewExtension);
    auto* dialog = new QFileDialog(&window, u"Save View"_s);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(u"Saved views (*%1)"_s.arg(extension));
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(suggestedName(session, Extent::CurrentView) + extension);
    QObject::connect(dialog, &QDialog::accepted, &session, [dialog, &session] {
        const QString file = dialog->selectedFiles().front();
        try {
            saveView(requestOf(session.scene()), pathOf(file));
            Q_EMIT session.announced(u"Saved "_s + file);
        } catch (const Error& error) {
            Q_EMIT session.failed(toQt(error.what()));
        }
    });
    dialog->open();
}

/// `last` takes the command that gives the same file.
void askForFile(const std::shared_ptr<QString>& last, QWidget& window, Session& session, Extent extent,
                const FormatInfo& format)
{
    const QString extension = toQt(format.extension);
    auto* dialog = new QFileDialog(&window, extent == Extent::CurrentView ? u"Export View"_s : u"Export Whole Graph"_s);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(u"%1 (*%2)"_s.arg(toQt(format.title), extension));
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(suggestedName(session, extent) + extension);
    QObject::connect(dialog, &QDialog::accepted, &session, [last, dialog, &session, extent, &format] {
        const auto output = pathOf(dialog->selectedFiles().front());
        const ViewOptions& shown = session.scene().options;
        const ViewOptions whole{.grouping = shown.grouping,
                                .all = true,
                                .baseline = shown.baseline,
                                .run = shown.run,
                                .colouring = shown.colouring};
        const ExportRequest request{output, formatFor(output, format), extent == Extent::CurrentView ? shown : whole};
        *last = commandFor(session.scene(), request);
        session.exportTo(request);
    });
    dialog->open();
}

void addFormats(const Commands& commands, const std::shared_ptr<QString>& last, QMenu* menu, Extent extent,
                const QKeySequence& keysOfFirst)
{
    Session& session = commands.session;
    for (const FormatInfo& format : exportFormats()) {
        commands.add(
            menu, toQt(format.title) + u'…', {menu->isEmpty() ? keysOfFirst : QKeySequence()},
            [last, &window = commands.window, &session, extent, &format] {
                askForFile(last, window, session, extent, format);
            },
            [&session] { return session.isOpen() && !session.isExporting(); });
    }
}

} // namespace

void addExportActions(const Commands& commands)
{
    Session& session = commands.session;
    QWidget& window = commands.window;
    commands.add(commands.file, u"Save &View…"_s, {QKeySequence::Save},
                 [&window, &session] { askForViewFile(window, session); });
    QMenu* menu = commands.file->addMenu(u"&Export"_s);
    const auto last = std::make_shared<QString>();
    addFormats(commands, last, menu->addMenu(u"Current &View"_s), Extent::CurrentView, u"Ctrl+E"_s);
    addFormats(commands, last, menu->addMenu(u"&Whole Graph"_s), Extent::WholeGraph, {});
    commands.edit->addAction(commands.add(
        menu, u"Copy the View as a &Picture"_s, {u"Ctrl+Shift+C"_s}, [&session] { session.copyView(); },
        [&session] { return session.isOpen() && !session.isExporting(); }));
    commands.add(menu, u"Show the &Command"_s, {}, [last, &window, &session] {
        QString text = u"# The view as it is now\n"_s +
                       commandFor(session.scene(), {"view.svg", Format::Svg, session.scene().options});
        if (!last->isEmpty())
            text += u"\n\n# The last export\n"_s + *last;
        showText(&window, u"Command"_s, text);
    });
    commands.addButton(menu);
}

} // namespace arcscope
