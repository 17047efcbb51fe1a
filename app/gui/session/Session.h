#pragma once

#include "app/gui/session/Scene.h"
#include "app/gui/session/Worker.h"

namespace arcscope {

struct ExportRequest;

/// All that a window knows: what is open, the view, its history and the selection. Panels and actions talk to the
/// session and never to each other. A request that fails or is cancelled changes nothing.
class Session : public QObject {
    Q_OBJECT

public:
    /// How a new scene relates to the one before it.
    enum class Change : std::uint8_t { NewSubject, SameSubject };

    Session();

    void open(Request request);
    /// Adds profiles or other inputs to what is open, and keeps the view.
    void add(Paths inputs);
    void reload() { add({}); }
    /// Loads again with other sources, and keeps the view.
    void editSources(const std::function<void(Sources&)>& edit);
    void close();
    void exportTo(const ExportRequest& request);

    /// As a picture, for other programs to paste.
    void copyView();

    /// Each of these six is a step in the history.
    void focusOn(NodeId node);
    void focusOnAll(const Subject& subject);
    /// Leaves the subject, its folds and its additions behind, and lets `choose` set another.
    void stepTo(const std::function<void(ViewOptions&)>& choose);
    /// Keeps the subject.
    void refine(const std::function<void(ViewOptions&)>& edit);
    void focusOnStart();
    void showPath(NodeId from, NodeId to);
    void goBack();
    void goForward();
    bool canGoBack() const { return m_trail.at > 0; }
    bool canGoForward() const { return m_trail.at + 1 < m_trail.views.size(); }

    /// Edits the options of the current step.
    void adjust(const std::function<void(ViewOptions&)>& edit, Change change = Change::NewSubject);
    void toggleFold(BlockId block);
    void toggleMembers(BlockId block);

    void select(std::optional<NodeId> node);
    /// Selects the function that the edge leaves, too.
    void selectEdge(EdgeId edge);
    /// Selects the function, and asks for one of its lines to be shown.
    void selectLine(NodeId node, Position line);
    /// Asks whatever draws the function to bring it into sight.
    void reveal(NodeId node) { Q_EMIT revealRequested(node); }

    /// Stops all background work.
    void cancel();

    bool isOpen() const { return m_scene.document != nullptr; }
    /// What is on the screen. Its pointers are null when nothing is open.
    const Scene& scene() const { return m_scene; }
    /// The options last asked for, which may not be drawn yet.
    const ViewOptions& options() const { return m_trail.views[m_trail.at]; }
    std::optional<NodeId> selection() const { return m_selection; }
    /// Empty unless the selection was made by way of an edge, which then leaves the selected function.
    std::optional<EdgeId> selectedEdge() const { return m_selectedEdge; }

    /// The sum of the shown runs. Empty when there are none, or nothing is open.
    const Counts& counts() const;
    /// One run, or all of them.
    std::span<const Run> shownRuns() const;
    /// Null unless the shown runs are compared with it.
    const Run* baseline() const;

    /// The function that the view is about.
    std::optional<NodeId> focus() const;

    /// Empty when nothing runs in the background.
    std::optional<Progress> progress() const;
    bool isLoading() const { return m_loader.progress().has_value(); }
    bool isExporting() const { return m_exporter.progress().has_value(); }

Q_SIGNALS:
    // A new document sends these four in this order, when the state is already whole.
    void documentChanged();
    void countsChanged();
    void sceneChanged(arcscope::Session::Change change);
    void selectionChanged();

    /// Follows any change of what the accessors return.
    void stateChanged();
    void revealRequested(arcscope::NodeId node);
    void lineRequested(arcscope::Position line);
    /// The user's own open has succeeded.
    void opened(const arcscope::Paths& inputs);
    /// An open or an export begins, which outdates the last failure.
    void attemptStarted();
    void failed(const QString& message);
    void announced(const QString& message);

private:
    void carryViewTo(const std::shared_ptr<const Document>& document, Change change);
    void showDocument(const Whereabouts& start, Change change);
    void push(ViewOptions next);
    void moveTo(std::size_t step);
    void redraw(Change change, bool selectFocus);
    void toggle(std::set<BlockId> ViewOptions::* set, BlockId block);

    Scene m_scene;
    Trail m_trail;      ///< as asked for
    Trail m_shownTrail; ///< as of `m_scene`
    std::optional<NodeId> m_selection;
    std::optional<EdgeId> m_selectedEdge;
    bool m_subjectPending = false; ///< a replaced request asked for a new subject
    bool m_selectPending = false;  ///< or for its focus to be selected

    Worker m_loader;
    Worker m_drawer;
    Worker m_exporter;
};

} // namespace arcscope
