#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace arcscope {
namespace {

void listRuns(QMenu& menu, Session& session)
{
    menu.clear();
    if (!session.isOpen())
        return;
    const Program& program = session.scene().document->program();
    const auto add = [&](const QString& text, bool checked, const std::function<void(ViewOptions&)>& edit) {
        QAction* action =
            menu.addAction(text, &session, [&session, edit] { session.adjust(edit, Session::Change::SameSubject); });
        action->setCheckable(true);
        action->setChecked(checked);
    };
    add(u"Sum of All Runs"_s, !session.options().run, [](ViewOptions& options) { options.run.reset(); });
    for (std::size_t run = 0; run < program.runs.size(); ++run)
        add(menuTextOf(program.runs[run].name), session.options().run == run,
            [run](ViewOptions& options) { options.run = run; });
    if (!program.baseline)
        return;
    menu.addSeparator();
    add(u"Compare with "_s + menuTextOf(program.baseline->name), session.options().baseline != nullptr,
        [counts = &program.baseline->counts](ViewOptions& options) {
            options.baseline = options.baseline ? nullptr : counts;
        });
}

void askForBaseline(QWidget& window, Session& session)
{
    auto* dialog = new QFileDialog(&window, u"Compare with an Earlier Profile"_s);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QDialog::accepted, &session, [dialog, &session] {
        session.editSources([dialog](Sources& sources) { sources.baseline = pathOf(dialog->selectedFiles().front()); });
    });
    dialog->open();
}

} // namespace

void addRunActions(const Commands& commands)
{
    Session& session = commands.session;
    commands.add(commands.file, u"Compare with &Baseline…"_s, {u"Ctrl+B"_s},
                 [&window = commands.window, &session] { askForBaseline(window, session); });

    QMenu* menu = commands.graph->addMenu(u"Ru&n"_s);
    QToolButton* button = commands.addButton(menu);
    QAction* place = commands.toolBar->actions().back();
    place->setVisible(false);
    // Queued, since the item that asked for the change may be among those that go.
    QObject::connect(
        &session, &Session::countsChanged, menu,
        [=, &session] {
            listRuns(*menu, session);
            const Program* program = session.isOpen() ? &session.scene().document->program() : nullptr;
            place->setVisible(program && (program->runs.size() > 1 || program->baseline));
            const auto runs = session.shownRuns();
            button->setText(
                dropDownText(u"Run: "_s + (runs.size() == 1 ? menuTextOf(runs.front().name).right(24) : u"sum"_s)));
        },
        Qt::QueuedConnection);
}

} // namespace arcscope
