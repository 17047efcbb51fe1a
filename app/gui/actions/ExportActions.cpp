#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"
#include "core/export/Export.h"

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

void askForFile(QWidget& window, Session& session, Extent extent, const FormatInfo& format)
{
    const QString extension = toQt(format.extension);
    auto* dialog = new QFileDialog(&window, extent == Extent::CurrentView ? u"Export View"_s : u"Export Whole Graph"_s);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(u"%1 (*%2)"_s.arg(toQt(format.title), extension));
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(suggestedName(session, extent) + extension);
    QObject::connect(dialog, &QDialog::accepted, &session, [dialog, &session, extent, &format] {
        const auto output = pathOf(dialog->selectedFiles().front());
        const ViewOptions& shown = session.scene().options;
        const ViewOptions whole{.grouping = shown.grouping, .all = true};
        session.exportTo({.output = output,
                          .format = formatFor(output, format),
                          .view = extent == Extent::CurrentView ? shown : whole});
    });
    dialog->open();
}

void addFormats(const Commands& commands, QMenu* menu, Extent extent, const QKeySequence& keysOfFirst)
{
    Session& session = commands.session;
    for (const FormatInfo& format : exportFormats()) {
        commands.add(
            menu, toQt(format.title) + u'…', {menu->isEmpty() ? keysOfFirst : QKeySequence()},
            [&window = commands.window, &session, extent, &format] { askForFile(window, session, extent, format); },
            [&session] { return session.isOpen() && !session.isExporting(); });
    }
}

} // namespace

void addExportActions(const Commands& commands)
{
    QMenu* menu = commands.file->addMenu(u"&Export"_s);
    addFormats(commands, menu->addMenu(u"Current &View"_s), Extent::CurrentView, u"Ctrl+E"_s);
    addFormats(commands, menu->addMenu(u"&Whole Graph"_s), Extent::WholeGraph, {});
    commands.addButton(menu);
}

} // namespace arcscope
