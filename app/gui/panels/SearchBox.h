#pragma once

#include "core/graph/Graph.h"

#include <QLineEdit>

namespace arcscope {

class EntryModel;
class FunctionList;
class Session;

/// Lists the functions that match as the user types, and focuses on the one that is chosen.
class SearchBox : public QLineEdit {
public:
    /// The list of matches floats over `window`.
    SearchBox(Session& session, QWidget& window);

    void startSearch();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void listMatches();
    void choose(NodeId node);
    void endSearch();

    Session& m_session;
    EntryModel* m_model;
    FunctionList* m_matches;
};

} // namespace arcscope
