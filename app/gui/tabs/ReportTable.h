#pragma once

#include "app/gui/session/Document.h"
#include "core/report/Report.h"

#include <QAbstractTableModel>

namespace arcscope {

/// The rows of a report, each followed by its parts, for a FunctionList.
class ReportTable : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// With `only`, just the rows about that function.
    void setReport(std::shared_ptr<const Document> document, std::shared_ptr<const Report> report,
                   std::optional<NodeId> only);
    const ReportRow& rowAt(int row) const { return *m_rows[row].row; }
    ReportColumn::Kind kindOf(int column) const { return m_report->columns[m_columns[column]].kind; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Line {
        const ReportRow* row = nullptr;
        unsigned indent = 0;
    };

    std::shared_ptr<const Document> m_document;
    std::shared_ptr<const Report> m_report;
    std::vector<Line> m_rows;
    std::vector<std::size_t> m_columns; ///< those that people see
};

} // namespace arcscope
