#pragma once

#include "core/graph/Counts.h"

#include <QTableView>

namespace arcscope {

/// What a model tells a FunctionList, besides its text. Each is optional.
enum ListRole : int {
    NodeRole = Qt::UserRole, ///< the row's NodeId, as an unsigned number
    DetailRole,              ///< muted text that follows the cell's own
    IndentRole,              ///< in steps
    HeatRole,                ///< from 0 to 1; draws a bar behind the text
    BarRole,                 ///< the bar's length, from 0 to 1
};

/// The text of a count in a list. An estimate is marked, and unknown is a dash.
QString cellTextOf(std::optional<Count> count);

/// A table with a function on most rows. Its first column takes the spare width. Only visible rows cost time.
class FunctionList : public QTableView {
    Q_OBJECT

public:
    FunctionList(QAbstractItemModel* model, const QString& name, QWidget* parent = nullptr);

    std::optional<NodeId> currentNode() const;

    /// Makes a column as wide as `sample`.
    void fitColumn(int column, const QString& sample);

Q_SIGNALS:
    /// A function's row was selected.
    void picked(arcscope::NodeId node);
    /// A double click or Enter on a function.
    void chosen(arcscope::NodeId node);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
};

} // namespace arcscope
