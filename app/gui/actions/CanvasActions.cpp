#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"
#include "app/gui/canvas/Canvas.h"

#include <QClipboard>
#include <QGuiApplication>

namespace arcscope {
namespace {

/// The block of the selection, if it is drawn.
std::optional<BlockId> selectedBlock(const Session& session)
{
    if (!session.selection() || session.scene().picture->find(*session.selection()).part == Hit::Part::Nothing)
        return std::nullopt;
    return session.scene().blocks->blockOf[*session.selection()];
}

void addZoomActions(const Commands& commands, Canvas& canvas)
{
    commands.add(commands.view, u"Zoom &In"_s, {u"Ctrl++"_s, u"Ctrl+="_s}, [&canvas] { canvas.zoomIn(); });
    commands.add(commands.view, u"Zoom &Out"_s, {QKeySequence::ZoomOut}, [&canvas] { canvas.zoomOut(); });
    commands.add(commands.view, u"&Actual Size"_s, {u"Ctrl+0"_s}, [&canvas] { canvas.setZoom(1); });
    commands.add(commands.view, u"Fit to &Window"_s, {u"Ctrl+9"_s}, [&canvas] { canvas.fit(); });
}

void addFoldActions(const Commands& commands)
{
    Session& session = commands.session;
    const auto hasBlock = [&session] { return selectedBlock(session).has_value(); };
    commands.add(
        commands.graph, u"Fo&ld or Unfold Block"_s, {u"Ctrl+."_s},
        [&session] { session.toggleFold(*selectedBlock(session)); }, hasBlock);
    commands.add(
        commands.graph, u"Show All or Fewer &Members"_s, {u"Ctrl+M"_s},
        [&session] { session.toggleMembers(*selectedBlock(session)); }, hasBlock);
    commands.add(
        commands.graph, u"Fold &All"_s, {u"Ctrl+["_s},
        [&session] {
            session.adjust([&session](ViewOptions& options) {
                for (const PictureBlock& block : session.scene().picture->blocks)
                    options.folded.insert(block.block);
            });
        },
        [&session] { return session.isOpen() && session.options().grouping == session.scene().options.grouping; });
    commands.add(
        commands.graph, u"&Unfold All"_s, {u"Ctrl+]"_s},
        [&session] { session.adjust([](ViewOptions& options) { options.folded.clear(); }); },
        [&session] { return !session.options().folded.empty(); });
    commands.graph->addSeparator();
}

void addBlockItems(QMenu& menu, Session& session, BlockId block)
{
    const ViewOptions& options = session.options();
    // A new scene may give the id to another block.
    QObject::connect(&session, &Session::sceneChanged, &menu, &QMenu::close);
    menu.addAction(options.folded.contains(block) ? u"Unfold Block"_s : u"Fold Block"_s, &session,
                   [&session, block] { session.toggleFold(block); });
    menu.addAction(options.expanded.contains(block) ? u"Show Fewer Members"_s : u"Show All Members"_s, &session,
                   [&session, block] { session.toggleMembers(block); });
}

} // namespace

void addCanvasActions(const Commands& commands, Canvas& canvas)
{
    Session& session = commands.session;
    const auto hasSelection = [&session] { return session.selection().has_value(); };
    const auto copyName = [&session] {
        const Node& node = session.scene().document->graph().nodes[*session.selection()];
        QGuiApplication::clipboard()->setText(toQt(node.qualifiedName));
    };
    const QList<QAction*> onFunction{
        commands.add(
            commands.graph, u"&Focus on Selection"_s, {u"Ctrl+Return"_s},
            [&session] { session.focusOn(*session.selection()); }, hasSelection),
        commands.add(commands.edit, u"&Copy Name"_s, {QKeySequence::Copy}, copyName, hasSelection),
    };
    addFoldActions(commands);
    addZoomActions(commands, canvas);

    const auto showMenu = [&session, &canvas, onFunction, view = commands.view, explore = commands.explore](
                              std::optional<NodeId> node, std::optional<BlockId> block, QPoint position) {
        auto* menu = new QMenu(&canvas);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (node) {
            session.select(node);
            menu->addActions(onFunction);
            for (QAction* action : explore->actions()) {
                if (action->isSeparator())
                    break;
                menu->addAction(action);
            }
            menu->addSeparator();
        }
        if (block)
            addBlockItems(*menu, session, *block);
        else
            menu->addActions(view->actions());
        menu->popup(position);
    };
    QObject::connect(&canvas, &Canvas::menuRequested, &canvas, showMenu);
}

} // namespace arcscope
