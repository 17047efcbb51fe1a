#include "app/gui/tabs/ReportTable.h"

#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/PlainText.h"
#include "core/report/Cells.h"

namespace arcscope {

void ReportTable::setReport(std::shared_ptr<const Document> document, std::shared_ptr<const Report> report,
                            std::optional<NodeId> only)
{
    beginResetModel();
    m_document = std::move(document);
    m_report = std::move(report);
    m_rows.clear();
    m_columns.clear();
    for (std::size_t column = 0; column < m_report->columns.size(); ++column) {
        if (!m_report->columns[column].title.empty())
            m_columns.push_back(column);
    }
    for (const ReportRow& row : m_report->rows) {
        if (only && row.node != only)
            continue;
        m_rows.push_back({&row, row.indent});
        for (const ReportRow& part : row.parts)
            m_rows.push_back({&part, row.indent + 1});
    }
    endResetModel();
}

int ReportTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int ReportTable::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant ReportTable::data(const QModelIndex& index, int role) const
{
    constexpr std::size_t longestName = 70;
    constexpr unsigned deepestIndent = 12;
    if (!index.isValid())
        return {};
    const auto [row, indent] = m_rows[index.row()];
    const std::size_t column = m_columns[index.column()];
    const auto text = [&, row = row](std::size_t limit) {
        return column < row->cells.size() ? toQt(textOf(row->cells[column], m_document->graph(), limit)) : QString();
    };
    switch (role) {
    case Qt::DisplayRole: return text(longestName);
    case Qt::ToolTipRole: return plainToolTip(text(10 * longestName));
    case Qt::TextAlignmentRole: return headerData(index.column(), Qt::Horizontal, role);
    case NodeRole: return row->node ? static_cast<unsigned>(*row->node) : QVariant();
    case IndentRole: return kindOf(index.column()) == ReportColumn::Kind::Name ? std::min(indent, deepestIndent) : 0;
    default: return {};
    }
}

QVariant ReportTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(kindOf(section) == ReportColumn::Kind::Number ? Qt::AlignRight : Qt::AlignLeft);
    return role == Qt::DisplayRole ? toQt(m_report->columns[m_columns[section]].title) : QVariant();
}

} // namespace arcscope
