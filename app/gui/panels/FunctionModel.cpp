#include "app/gui/panels/FunctionModel.h"

#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"
#include "core/paint/Picture.h"
#include "core/report/Cells.h"

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

/// `keyOf` gives an optional.
template <class KeyOf> void sortKnownFirst(std::vector<NodeId>& rows, Qt::SortOrder order, KeyOf keyOf)
{
    struct Keyed {
        std::invoke_result_t<KeyOf, NodeId> key;
        std::size_t place;
        NodeId node;
    };
    std::vector<Keyed> keyed;
    keyed.reserve(rows.size());
    for (const NodeId node : rows)
        keyed.push_back({keyOf(node), keyed.size(), node});
    std::ranges::sort(keyed, [order](const Keyed& left, const Keyed& right) {
        if (left.key == right.key)
            return left.place < right.place;
        // An empty optional is less than any value.
        return order == Qt::AscendingOrder && left.key && right.key ? left.key < right.key : left.key > right.key;
    });
    std::ranges::transform(keyed, rows.begin(), &Keyed::node);
}

} // namespace

void FunctionModel::setFunctions(std::shared_ptr<const Document> document, const Counts& counts, bool withLibrary)
{
    beginResetModel();
    m_counts = &counts;
    m_document = std::move(document);
    m_withLibrary = withLibrary;
    arrange();
    m_hottest = 0;
    for (const NodeId node : m_rows)
        m_hottest = std::max(m_hottest, countOf(node).value_or(Count{}).value);
    endResetModel();
}

void FunctionModel::sort(int column, Qt::SortOrder order)
{
    if (column == m_column && order == m_order)
        return;
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const std::vector<NodeId> before = std::move(m_rows);
    m_column = column;
    m_order = order;
    arrange();
    for (const QModelIndex& held : persistentIndexList())
        changePersistentIndex(held, indexOf(before[held.row()], held.column()));
    Q_EMIT layoutChanged({}, VerticalSortHint);
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, Columns - 1);
}

void FunctionModel::arrange()
{
    m_rows.clear();
    if (!m_document)
        return;
    const Graph& graph = m_document->graph();
    std::ranges::copy_if(m_document->alphabet(), std::back_inserter(m_rows),
                         [&](NodeId node) { return m_withLibrary || !graph.nodes[node].library; });

    if (m_column == CallsColumn) {
        sortKnownFirst(m_rows, m_order, [this](NodeId node) {
            const auto count = countOf(node);
            return count ? std::optional(count->value) : std::nullopt;
        });
    } else if (m_column == StackColumn) {
        sortKnownFirst(m_rows, m_order, [this](NodeId node) {
            return frameOf(node) ? std::optional(frameOf(node)->depth) : std::nullopt;
        });
    } else if (m_column == FileColumn) {
        IdVector<FileId, std::string> names;
        for (const SourceFile& file : graph.files)
            names.add(std::filesystem::path(file.path).filename().string());
        sortKnownFirst(m_rows, m_order, [&](NodeId node) {
            const auto& at = graph.nodes[node].position;
            return at ? std::optional(std::pair(std::string_view(names[at->file]), at->line)) : std::nullopt;
        });
    } else if (m_order == Qt::DescendingOrder) {
        std::ranges::reverse(m_rows);
    }
}

QModelIndex FunctionModel::indexOf(NodeId node, int column) const
{
    return index(static_cast<int>(std::ranges::find(m_rows, node) - m_rows.begin()), column);
}

int FunctionModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int FunctionModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : Columns;
}

const StackFrame* FunctionModel::frameOf(NodeId node) const
{
    const auto& depths = m_document->program().stackDepths;
    return depths ? depths->of(node) : nullptr;
}

QString FunctionModel::textOf(NodeId node, int column) const
{
    if (column == StackColumn) {
        const StackFrame* frame = frameOf(node);
        return toQt(arcscope::textOf(frame ? Cell(Bytes{frame->depth, frame->doubts.any()}) : Cell(Unknown{}),
                                     m_document->graph()));
    }
    if (column == CallsColumn)
        return cellTextOf(countOf(node));
    return toQt(column == NameColumn ? m_document->labelOf(node) : m_document->placeOf(node));
}

QVariant FunctionModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const NodeId node = m_rows[index.row()];
    const auto count = countOf(node);
    const bool hasBar = index.column() == CallsColumn && count && count->value != 0;
    switch (role) {
    case Qt::DisplayRole: return textOf(node, index.column());
    case Qt::ToolTipRole: return plainToolTip(toQt(m_document->describe(node)));
    case Qt::TextAlignmentRole: return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
        if (isExactlyZero(count))
            return toQt(currentTheme().fadedText);
        return index.column() == FileColumn ? toQt(currentTheme().mutedText) : QVariant();
    case NodeRole: return static_cast<unsigned>(node);
    case DetailRole: return index.column() == NameColumn ? toQt(m_document->distinctionOf(node)) : QVariant();
    case HeatRole: return hasBar ? heatOf(count->value, m_hottest) : QVariant();
    case BarRole: return hasBar ? static_cast<double>(count->value) / static_cast<double>(m_hottest) : QVariant();
    default: return {};
    }
}

QVariant FunctionModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= Columns)
        return {};
    const QString title = std::array{u"Name"_s, u"File"_s, u"Calls"_s, u"Stack"_s}[section];
    switch (role) {
    case Qt::DisplayRole:
        return section != m_column ? title : title + (m_order == Qt::AscendingOrder ? u" ▴"_s : u" ▾"_s);
    case Qt::AccessibleTextRole: return title;
    case Qt::InitialSortOrderRole: return section >= CallsColumn ? Qt::DescendingOrder : Qt::AscendingOrder;
    case Qt::TextAlignmentRole: return static_cast<int>(section == NameColumn ? Qt::AlignLeft : Qt::AlignRight);
    default: return {};
    }
}

} // namespace arcscope
