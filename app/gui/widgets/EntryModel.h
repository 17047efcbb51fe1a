#pragma once

#include "app/gui/session/Entry.h"

#include <QAbstractTableModel>

#include <memory>

namespace arcscope {

/// Entries, for a FunctionList.
class EntryModel : public QAbstractTableModel {
public:
    enum Column : int { NameColumn, CountColumn, NoteColumn, Columns };

    using QAbstractTableModel::QAbstractTableModel;

    void setEntries(std::shared_ptr<const Document> document, std::vector<Entry> entries);
    const std::vector<Entry>& entries() const { return m_entries; }

    /// The longest text in a column.
    QString longestIn(Column column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    QString textOf(const Entry& entry, int column) const;

    std::shared_ptr<const Document> m_document;
    std::vector<Entry> m_entries;
};

} // namespace arcscope
