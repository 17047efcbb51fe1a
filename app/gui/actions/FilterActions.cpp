#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>
#include <QToolButton>

#include <fmt/ranges.h>

namespace arcscope {
namespace {

Names linesOf(const QPlainTextEdit& edit)
{
    Names lines;
    for (const QString& line : edit.toPlainText().split(u'\n')) {
        if (!line.trimmed().isEmpty())
            lines.push_back(line.trimmed().toStdString());
    }
    return lines;
}

void askForFilters(QWidget& window, Session& session)
{
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Filter"_s);
    auto* form = new QFormLayout(dialog);
    const auto addPrefixes = [form](const QString& name, const Names& prefixes) {
        auto* edit = new QPlainTextEdit(toQt(fmt::to_string(fmt::join(prefixes, "\n"))));
        edit->setAccessibleName(name);
        edit->setPlaceholderText(u"Starts of names or paths, one on each line"_s);
        edit->setTabChangesFocus(true);
        edit->setFixedSize(360, 80);
        form->addRow(name, edit);
        return edit;
    };
    const QPlainTextEdit* include = addPrefixes(u"Follow only"_s, session.options().include);
    const QPlainTextEdit* exclude = addPrefixes(u"Leave out"_s, session.options().exclude);
    auto* least = new QLineEdit(QString::number(session.options().minCount));
    least->setAccessibleName(u"Least calls"_s);
    least->setValidator(new QRegularExpressionValidator(QRegularExpression(u"[0-9]{0,19}"_s), least));
    form->addRow(least->accessibleName(), least);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &session, [=, &session] {
        session.refine([&](ViewOptions& options) {
            options.include = linesOf(*include);
            options.exclude = linesOf(*exclude);
            options.minCount = least->text().toULongLong();
        });
    });
    dialog->open();
}

std::size_t filtersIn(const ViewOptions& options)
{
    return options.include.size() + options.exclude.size() + options.hidden.size() + (options.minCount > 0 ? 1 : 0);
}

void listHidden(QMenu& menu, Session& session)
{
    menu.clear();
    menu.setEnabled(!session.scene().options.hidden.empty());
    for (const NodeId node : session.scene().options.hidden)
        menu.addAction(menuTextOf(session.scene().document->labelOf(node)), &session, [&session, node] {
            session.refine([node](ViewOptions& options) { options.hidden.erase(node); });
        });
}

} // namespace

void addFilterActions(const Commands& commands)
{
    Session& session = commands.session;
    QMenu* menu = commands.graph->addMenu(u"F&ilter"_s);
    commands.add(menu, u"By &Name, Path or Count…"_s, {u"Ctrl+L"_s},
                 [&window = commands.window, &session] { askForFilters(window, session); });
    QMenu* hidden = menu->addMenu(u"&Show Again"_s);
    QObject::connect(&session, &Session::sceneChanged, hidden, [hidden, &session] { listHidden(*hidden, session); });
    commands.add(
        menu, u"&Clear All"_s, {},
        [&session] {
            session.refine([](ViewOptions& options) {
                options.include = options.exclude = {};
                options.hidden.clear();
                options.minCount = 0;
            });
        },
        [&session] { return filtersIn(session.options()) > 0; });
    QToolButton* button = commands.addButton(menu);
    commands.track(button, [button, &session] {
        const std::size_t filters = filtersIn(session.options());
        button->setText(dropDownText(filters > 0 ? u"Filter: %1"_s.arg(filters) : u"Filter"_s));
    });
}

} // namespace arcscope
