#include "app/gui/widgets/EntryModel.h"

#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"
#include "core/paint/Picture.h"

namespace arcscope {
namespace {

Colour colourOf(const Entry& entry, int column)
{
    const Theme& theme = currentTheme();
    if (entry.kind == Entry::Kind::HiddenLibrary && column == EntryModel::NoteColumn)
        return theme.accent;
    if (isExactlyZero(entry.count))
        return theme.fadedText;
    return entry.node && column != EntryModel::NoteColumn ? theme.text : theme.mutedText;
}

} // namespace

void EntryModel::setEntries(std::shared_ptr<const Document> document, std::vector<Entry> entries)
{
    beginResetModel();
    m_document = std::move(document);
    m_entries = std::move(entries);
    endResetModel();
}

QString EntryModel::longestIn(Column column) const
{
    QString longest;
    for (const Entry& entry : m_entries) {
        if (QString text = textOf(entry, column); text.size() > longest.size())
            longest = std::move(text);
    }
    return longest;
}

int EntryModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int EntryModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : Columns;
}

QString EntryModel::textOf(const Entry& entry, int column) const
{
    if (column != CountColumn)
        return toQt(column == NameColumn ? entry.label : entry.note);
    const bool counted = entry.count || (entry.node && !m_document->program().counts.empty());
    return counted ? cellTextOf(entry.count) : QString();
}

QVariant EntryModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Entry& entry = m_entries[index.row()];
    const bool name = index.column() == NameColumn;
    switch (role) {
    case Qt::DisplayRole: return textOf(entry, index.column());
    case Qt::ToolTipRole: return entry.node ? plainToolTip(toQt(m_document->describe(*entry.node))) : QVariant();
    case Qt::ForegroundRole: return toQt(colourOf(entry, index.column()));
    case Qt::TextAlignmentRole: return static_cast<int>(name ? Qt::AlignLeft : Qt::AlignRight);
    case NodeRole: return entry.node ? static_cast<unsigned>(*entry.node) : QVariant();
    case Qt::AccessibleDescriptionRole:
    case DetailRole: return name ? toQt(entry.detail) : QVariant();
    case IndentRole: return entry.indent;
    default: return {};
    }
}

Qt::ItemFlags EntryModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    const Entry& entry = m_entries[index.row()];
    const bool usable = entry.node || entry.kind == Entry::Kind::HiddenLibrary;
    return usable ? QAbstractTableModel::flags(index) : Qt::ItemNeverHasChildren;
}

} // namespace arcscope
