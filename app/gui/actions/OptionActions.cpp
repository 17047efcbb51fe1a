#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"

#include <QToolButton>

namespace arcscope {
namespace {

/// A menu that chooses among `values` for one of the view's options. With a caption, a toolbar button names the value.
template <class Value>
void addChoice(const Commands& commands, const QString& title, const QString& caption, Value ViewOptions::* option,
               const std::vector<Value>& values, QString (*textOf)(Value))
{
    Session& session = commands.session;
    QMenu* menu = commands.graph->addMenu(title);

    for (const Value value : values) {
        QString text = textOf(value);
        text[0] = text[0].toUpper();
        commands.addCheck(
            menu, text,
            [&session, option, value] { session.adjust([&](ViewOptions& options) { options.*option = value; }); },
            [=, &session] { return session.options().*option == value; });
    }
    if (caption.isEmpty())
        return;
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
    addChoice<Colouring>(
        commands, u"&Colour By"_s, u"Colour"_s, &ViewOptions::colouring,
        {Colouring::Auto, Colouring::Calls, Colouring::Time, Colouring::Change}, [](Colouring colouring) {
            return std::array{u"auto"_s, u"calls"_s, u"time"_s, u"change"_s}[static_cast<std::size_t>(colouring)];
        });
    addChoice<Engine>(
        commands, u"La&yout"_s, {}, &ViewOptions::engine, {Engine::Auto, Engine::Dot, Engine::Layered},
        [](Engine engine) { return std::array{u"auto"_s, u"dot"_s, u"layered"_s}[static_cast<std::size_t>(engine)]; });
    Session& session = commands.session;
    commands.addCheck(
        commands.graph, u"Fold &Template Instances"_s,
        [&session] { session.editSources([](Sources& sources) { sources.foldTemplates = !sources.foldTemplates; }); },
        [&session] { return session.isOpen() && session.scene().document->sources().foldTemplates; });
}

} // namespace arcscope
