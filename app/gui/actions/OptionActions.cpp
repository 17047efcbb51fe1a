#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"

#include <QActionGroup>
#include <QToolButton>

namespace arcscope {
namespace {

/// A menu and a toolbar button that choose among `values` for one of the view's options. The button names the value.
template <class Value>
void addChoice(const Commands& commands, const QString& title, const QString& caption, Value ViewOptions::* option,
               const std::vector<Value>& values, QString (*textOf)(Value))
{
    Session& session = commands.session;
    QMenu* menu = commands.graph->addMenu(title);
    auto* group = new QActionGroup(menu);
    for (const Value value : values) {
        QString text = textOf(value);
        text[0] = text[0].toUpper();
        QAction* action = commands.add(menu, text, {}, [&session, option, value] {
            session.adjust([&](ViewOptions& options) { options.*option = value; });
        });
        action->setCheckable(true);
        group->addAction(action);
        commands.track(action, [=, &session] { action->setChecked(session.options().*option == value); });
    }
    QToolButton* button = commands.addButton(menu);
    commands.track(button, [=, &session] {
        button->setText(dropDownText(u"%1: %2"_s.arg(caption, textOf(session.options().*option))));
    });
}

} // namespace

void addOptionActions(const Commands& commands)
{
    using Depth = std::optional<unsigned>;
    const std::vector<Depth> depths{std::nullopt, 0, 1, 2, 3, 4, 5, 6, 8, 10};
    const auto depthText = [](Depth depth) { return depth ? QString::number(*depth) : u"auto"_s; };
    addChoice<Depth>(commands, u"Depth of Calle&rs"_s, u"Callers"_s, &ViewOptions::callers, depths, depthText);
    addChoice<Depth>(commands, u"Depth of Call&ees"_s, u"Callees"_s, &ViewOptions::depth, depths, depthText);
    addChoice<Grouping>(commands, u"&Group By"_s, u"Group"_s, &ViewOptions::grouping,
                        {Grouping::Class, Grouping::Namespace, Grouping::File, Grouping::Module, Grouping::None},
                        [](Grouping grouping) { return toQt(nameOf(grouping)); });
    addChoice<bool>(commands, u"&Standard Library"_s, u"Library"_s, &ViewOptions::showLibrary, {false, true},
                    [](bool shown) { return shown ? u"shown"_s : u"hidden"_s; });
}

} // namespace arcscope
