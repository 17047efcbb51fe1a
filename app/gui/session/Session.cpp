#include "app/gui/session/Session.h"

#include "core/export/Export.h"
#include "core/paint/Picture.h"
#include "core/support/Files.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QImage>
#include <QMimeData>
#include <QTemporaryDir>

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

void Session::open(Request request)
{
    Q_EMIT attemptStarted();
    const Paths inputs = request.sources.inputs;
    m_loader.replace(
        "Opening", [request = std::move(request)](const Job& job) { return openScene(request, job); },
        [this, inputs](const Scene& scene) {
            showDocument({scene}, Change::NewSubject);
            Q_EMIT opened(inputs);
        });
}

void Session::add(Paths inputs)
{
    if (!isOpen())
        return open({.sources = {std::move(inputs)}});
    editSources([&inputs](Sources& sources) {
        for (const auto& path : inputs) {
            if (std::ranges::find(sources.inputs, path) == sources.inputs.end())
                sources.inputs.push_back(path);
        }
    });
}

void Session::editSources(const std::function<void(Sources&)>& edit)
{
    Sources sources = m_scene.document->sources();
    edit(sources);
    const Change change = sources == m_scene.document->sources() ? Change::SameSubject : Change::NewSubject;
    Q_EMIT attemptStarted();
    m_loader.replace(
        "Opening", [old = m_scene.document, sources](const Job& job) { return reloadDocument(*old, sources, job); },
        [this, change](const std::shared_ptr<const Document>& document) { carryViewTo(document, change); });
}

/// The user goes on working while inputs are read, so the view is taken last, and again if it changes meanwhile.
void Session::carryViewTo(const std::shared_ptr<const Document>& document, Change change)
{
    const Whereabouts old{m_scene, m_shownTrail, m_selection};
    m_loader.replace(
        "Opening", [old, document](const Job& job) { return carryOver(old, document, job); },
        [this, change, old](const Whereabouts& fresh) {
            if (m_scene.picture == old.scene.picture && m_selection == old.selection && !m_drawer.progress())
                showDocument(fresh, change);
            else
                carryViewTo(fresh.scene.document, change);
        });
}

void Session::close()
{
    m_loader.cancel();
    showDocument({}, Change::NewSubject);
}

void Session::showDocument(const Whereabouts& start, Change change)
{
    m_drawer.cancel();
    m_scene = start.scene;
    m_trail = m_shownTrail = start.trail;
    m_selection = start.selection ? start.selection : focus();
    m_selectedEdge.reset();
    Q_EMIT documentChanged();
    Q_EMIT countsChanged();
    Q_EMIT sceneChanged(change);
    Q_EMIT selectionChanged();
    if (!start.scene.complaint.empty())
        Q_EMIT failed(QString::fromStdString(start.scene.complaint));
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

void Session::copyView()
{
    const auto work = [scene = m_scene](const Job& job) {
        const QTemporaryDir folder;
        const auto bytesAs = [&](Format format) {
            const std::filesystem::path file = std::filesystem::path(folder.path().toStdString()) / infoOf(format).name;
            exportGraph(scene.document->program(), {file, format, scene.options}, job);
            const FileContent content(file);
            return QByteArray(content.bytes().data(), static_cast<qsizetype>(content.bytes().size()));
        };
        return std::pair(QImage::fromData(bytesAs(Format::Png)), bytesAs(Format::Svg));
    };
    m_exporter.replace("Copying", work, [this](const std::pair<QImage, QByteArray>& picture) {
        auto* data = new QMimeData;
        data->setImageData(picture.first);
        data->setData(QStringLiteral("image/svg+xml"), picture.second);
        QGuiApplication::clipboard()->setMimeData(data);
        Q_EMIT announced(QStringLiteral("Copied the view"));
    });
}

void Session::focusOn(NodeId node)
{
    focusOnAll(node);
}

void Session::focusOnAll(const Subject& subject)
{
    stepTo([&](ViewOptions& next) { next.roots = m_scene.document->membersOf(subject); });
}

void Session::focusOnStart()
{
    stepTo([](ViewOptions& /*next*/) {});
}

void Session::showPath(NodeId from, NodeId to)
{
    stepTo([=](ViewOptions& next) {
        next.roots = {from};
        next.pathTo = to;
    });
}

void Session::stepTo(const std::function<void(ViewOptions&)>& choose)
{
    if (!isOpen())
        return;
    ViewOptions next = options();
    next.roots.clear();
    next.pathTo.reset();
    next.hierarchy.reset();
    next.all = next.hottestPath = false;
    next.folded = next.expanded = {};
    next.only = next.withCallers = next.withCallees = {};
    choose(next);
    for (const NodeId root : next.roots)
        next.hidden.erase(root);
    push(std::move(next));
    redraw(Change::NewSubject, true);
}

void Session::refine(const std::function<void(ViewOptions&)>& edit)
{
    ViewOptions next = options();
    edit(next);
    push(std::move(next));
    redraw(Change::SameSubject, false);
}

void Session::push(ViewOptions next)
{
    if (next == options())
        return;
    m_trail.views.resize(++m_trail.at);
    m_trail.views.push_back(std::move(next));
}

void Session::moveTo(std::size_t step)
{
    const auto subjectOf = [](const ViewOptions& view) {
        return std::tuple(view.roots, view.pathTo, view.hierarchy, view.hottestPath, view.only, view.all,
                          view.grouping);
    };
    const bool fresh = subjectOf(options()) != subjectOf(m_trail.views[step]);
    m_trail.at = step;
    redraw(fresh ? Change::NewSubject : Change::SameSubject, fresh);
}

void Session::goBack()
{
    if (canGoBack())
        moveTo(m_trail.at - 1);
}

void Session::goForward()
{
    if (canGoForward())
        moveTo(m_trail.at + 1);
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
        const bool otherCounts =
            scene.options.run != m_scene.options.run || scene.options.baseline != m_scene.options.baseline;
        m_scene = scene;
        m_shownTrail = m_trail;
        if (otherCounts)
            Q_EMIT countsChanged();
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
    const Edge& call = m_scene.document->graph().edges[edge];
    m_selection = call.from;
    if (std::exchange(m_selectedEdge, edge) != edge)
        Q_EMIT selectionChanged();
    if (!call.sites.empty() && call.sites.front().position)
        Q_EMIT lineRequested(*call.sites.front().position);
}

void Session::selectLine(NodeId node, Position line)
{
    select(node);
    Q_EMIT lineRequested(line);
}

const Counts& Session::counts() const
{
    static const Counts none;
    return isOpen() ? countsOf(m_scene.document->program(), m_scene.options) : none;
}

std::span<const Run> Session::shownRuns() const
{
    return isOpen() ? runsOf(m_scene.document->program(), m_scene.options) : std::span<const Run>();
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
