#pragma once

#include "app/gui/session/Document.h"
#include "core/graph/StackDepths.h"

#include <QAbstractTableModel>

#include <memory>

namespace arcscope {

/// Every function of a document, for a FunctionList. It stores only their order.
class FunctionModel : public QAbstractTableModel {
public:
    enum Column : int { NameColumn, FileColumn, CallsColumn, StackColumn, Columns };

    using QAbstractTableModel::QAbstractTableModel;

    /// `document` may be null. `counts` are among its own.
    void setFunctions(std::shared_ptr<const Document> document, const Counts& counts, bool withLibrary);
    bool hasLibrary() const { return m_withLibrary; }

    /// Invalid for a function that is not listed.
    QModelIndex indexOf(NodeId node, int column = NameColumn) const;
    std::uint64_t hottest() const { return m_hottest; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// Ties keep the order of the alphabet. An unknown count or file comes last in both directions.
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange();
    QString textOf(NodeId node, int column) const;
    std::optional<Count> countOf(NodeId node) const { return m_counts->of(node); }
    const StackFrame* frameOf(NodeId node) const;

    std::shared_ptr<const Document> m_document;
    const Counts* m_counts = nullptr;
    bool m_withLibrary = false;
    std::vector<NodeId> m_rows;
    std::uint64_t m_hottest = 0;
    int m_column = NameColumn;
    Qt::SortOrder m_order = Qt::AscendingOrder;
};

} // namespace arcscope
