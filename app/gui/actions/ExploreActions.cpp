#include "app/gui/actions/Actions.h"
#include "app/gui/actions/Commands.h"
#include "app/gui/canvas/Canvas.h"

#include <QMenu>

namespace arcscope {
namespace {

std::optional<ScopeId> selectedClass(const Session& session)
{
    if (!session.selection())
        return std::nullopt;
    const Graph& graph = session.scene().document->graph();
    const Node& node = graph.nodes[*session.selection()];
    return classOf(graph, node) ? node.scope : std::nullopt;
}

} // namespace

void addExploreActions(const Commands& commands, Canvas& canvas)
{
    Session& session = commands.session;
    QMenu* menu = commands.explore;
    const auto hasSelection = [&session] { return session.selection().has_value(); };
    const auto addToSet = [&](const QString& text, const QKeySequence& keys, std::set<NodeId> ViewOptions::* set) {
        commands.add(
            menu, text, {keys},
            [&session, &canvas, set] {
                session.refine([&](ViewOptions& options) {
                    (options.*set).insert(canvas.selectedNodes().begin(), canvas.selectedNodes().end());
                });
            },
            hasSelection);
    };
    addToSet(u"Add Its Calle&rs"_s, u"Ctrl+Shift+Left"_s, &ViewOptions::withCallers);
    addToSet(u"Add Its Call&ees"_s, u"Ctrl+Shift+Right"_s, &ViewOptions::withCallees);
    addToSet(u"&Hide"_s, u"Ctrl+H"_s, &ViewOptions::hidden);
    commands.add(
        menu, u"E&xtract the Selection"_s, {u"Ctrl+X"_s},
        [&session, &canvas] { session.stepTo([&](ViewOptions& next) { next.only = canvas.selectedNodes(); }); },
        hasSelection);
    commands.add(
        menu, u"&Paths from the Focus to Here"_s, {u"Ctrl+P"_s},
        [&session] { session.showPath(*session.focus(), *session.selection()); },
        [&session] { return session.focus() && session.selection() && session.focus() != session.selection(); });
    commands.add(
        menu, u"Ho&ttest Path from Here"_s, {u"Ctrl+T"_s},
        [&session] {
            session.stepTo([&](ViewOptions& next) {
                next.roots = {*session.selection()};
                next.hottestPath = true;
            });
        },
        [&session] { return session.selection() && !session.counts().empty(); });
    commands.add(
        menu, u"&Class Hierarchy"_s, {u"Ctrl+Shift+H"_s},
        [&session] { session.stepTo([&](ViewOptions& next) { next.hierarchy = selectedClass(session); }); },
        [&session] { return selectedClass(session).has_value(); });
    menu->addSeparator();
    commands.add(menu, u"&Whole Program"_s, {u"Ctrl+Shift+A"_s},
                 [&session] { session.stepTo([](ViewOptions& next) { next.all = true; }); });
}

} // namespace arcscope
