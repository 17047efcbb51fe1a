#include "app/gui/session/Session.h"

#include "core/export/Export.h"
#include "core/paint/Picture.h"

namespace arcscope {

Session::Session()
{
    connect(&m_drawer, &Worker::progressChanged, this, [this] {
        // An idle drawer has delivered, failed or been cancelled. In each case the screen is the truth again.
        if (!m_drawer.progress()) {
            m_trail = m_shownTrail;
            m_subjectPending = m_selectPending = false;
        }
    });
    for (Worker* worker : {&m_loader, &m_drawer, &m_exporter}) {
        connect(worker, &Worker::progressChanged, this, &Session::stateChanged);
        connect(worker, &Worker::failed, this, &Session::failed);
    }
    connect(this, &Session::selectionChanged, this, &Session::stateChanged);
}

void Session::open(OpenRequest request)
{
    startLoading([request = std::move(request)](const Job& job) { return openScene(request, job); });
}

void Session::add(Paths inputs)
{
    if (!isOpen())
        return open({.inputs = std::move(inputs)});
    startLoading(
        [scene = m_scene, inputs = std::move(inputs)](const Job& job) { return reloadScene(scene, inputs, job); });
}

void Session::close()
{
    m_loader.cancel();
    showDocument({});
}

void Session::startLoading(std::function<Scene(const Job&)> work)
{
    Q_EMIT attemptStarted();
    m_loader.replace("Opening", std::move(work), [this](const Scene& scene) { showDocument(scene); });
}

void Session::showDocument(const Scene& scene)
{
    m_drawer.cancel();
    m_scene = scene;
    m_trail = m_shownTrail = {.views = {scene.options}};
    m_selection = focus();
    m_selectedEdge.reset();
    Q_EMIT documentChanged();
    Q_EMIT countsChanged();
    Q_EMIT sceneChanged(Change::NewSubject);
    Q_EMIT selectionChanged();
    if (!scene.complaint.empty())
        Q_EMIT failed(QString::fromStdString(scene.complaint));
}

void Session::exportTo(const ExportRequest& request)
{
    if (!isOpen())
        return;
    Q_EMIT attemptStarted();
    const auto work = [document = m_scene.document, request](const Job& job) {
        exportGraph(document->program(), request, job);
        return QString::fromStdString("Wrote " + request.output.string());
    };
    m_exporter.replace("Exporting", work, [this](const QString& message) { Q_EMIT announced(message); });
}

void Session::focusOn(NodeId node)
{
    stepTo({node});
}

void Session::focusOnStart()
{
    stepTo({});
}

void Session::showPath(NodeId from, NodeId to)
{
    stepTo({from}, to);
}

void Session::stepTo(std::vector<NodeId> roots, std::optional<NodeId> pathTo)
{
    if (!isOpen())
        return;
    ViewOptions next = options();
    next.roots = std::move(roots);
    next.pathTo = pathTo;
    next.all = false;
    next.folded.clear();
    next.expanded.clear();
    if (next != options()) {
        m_trail.views.resize(++m_trail.at);
        m_trail.views.push_back(std::move(next));
    }
    redraw(Change::NewSubject, true);
}

void Session::goBack()
{
    if (!canGoBack())
        return;
    --m_trail.at;
    redraw(Change::NewSubject, true);
}

void Session::goForward()
{
    if (!canGoForward())
        return;
    ++m_trail.at;
    redraw(Change::NewSubject, true);
}

void Session::adjust(const std::function<void(ViewOptions&)>& edit, Change change)
{
    ViewOptions edited = options();
    edit(edited);
    if (!isOpen() || edited == options())
        return;
    if (edited.grouping != options().grouping) {
        edited.folded.clear();
        edited.expanded.clear();
    }
    m_trail.views[m_trail.at] = std::move(edited);
    redraw(change, false);
}

void Session::toggleFold(BlockId block)
{
    toggle(&ViewOptions::folded, block);
}

void Session::toggleMembers(BlockId block)
{
    toggle(&ViewOptions::expanded, block);
}

void Session::toggle(std::set<BlockId> ViewOptions::* set, BlockId block)
{
    // The id names a block on the screen, and means nothing under a grouping that is still being drawn.
    if (options().grouping != m_scene.options.grouping)
        return;
    const auto edit = [&](ViewOptions& edited) {
        if ((edited.*set).erase(block) == 0)
            (edited.*set).insert(block);
    };
    adjust(edit, Change::SameSubject);
}

void Session::redraw(Change change, bool selectFocus)
{
    m_subjectPending |= change == Change::NewSubject;
    m_selectPending |= selectFocus;
    const auto work = [scene = m_scene, wanted = options()](const Job& job) { return redrawScene(scene, wanted, job); };
    m_drawer.replace("Laying out", work, [this](const Scene& scene) {
        m_scene = scene;
        m_shownTrail = m_trail;
        Q_EMIT sceneChanged(m_subjectPending ? Change::NewSubject : Change::SameSubject);
        if (m_selectPending)
            select(focus());
    });
}

void Session::select(std::optional<NodeId> node)
{
    const bool hadEdge = std::exchange(m_selectedEdge, {}).has_value();
    if (std::exchange(m_selection, node) != node || hadEdge)
        Q_EMIT selectionChanged();
}

void Session::selectEdge(EdgeId edge)
{
    m_selection = m_scene.document->graph().edges[edge].from;
    if (std::exchange(m_selectedEdge, edge) != edge)
        Q_EMIT selectionChanged();
}

const Counts& Session::counts() const
{
    static const Counts none;
    return isOpen() ? m_scene.document->program().counts : none;
}

std::span<const Run> Session::shownRuns() const
{
    return isOpen() ? m_scene.document->program().runs : std::span<const Run>();
}

const Run* Session::baseline() const
{
    return m_scene.options.baseline ? &*m_scene.document->program().baseline : nullptr;
}

void Session::cancel()
{
    if (!progress())
        return;
    for (Worker* worker : {&m_loader, &m_drawer, &m_exporter})
        worker->cancel();
    Q_EMIT announced(QStringLiteral("Cancelled"));
}

std::optional<NodeId> Session::focus() const
{
    if (!isOpen() || m_scene.picture->roots.empty())
        return std::nullopt;
    return m_scene.picture->roots.front();
}

std::optional<Progress> Session::progress() const
{
    for (const Worker* worker : {&m_loader, &m_drawer, &m_exporter}) {
        if (worker->progress())
            return worker->progress();
    }
    return std::nullopt;
}

} // namespace arcscope
