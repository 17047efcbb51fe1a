#include "app/gui/widgets/FunctionList.h"

#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"
#include "core/support/Text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace arcscope {
namespace {

constexpr int sideMargin = 12;
constexpr int indentStep = 14;
constexpr int barPadding = 5;
constexpr int detailGap = 8;

std::optional<NodeId> nodeAt(const QModelIndex& index)
{
    const QVariant node = index.data(NodeRole);
    return node.isValid() ? std::optional(NodeId{node.toUInt()}) : std::nullopt;
}

/// The end of a qualified name says most, so outer scopes go first.
QString fitted(QString text, const QFontMetrics& metrics, int width)
{
    const QString cut = u"…::"_s;
    while (metrics.horizontalAdvance(text) > width) {
        const qsizetype scopeEnd = text.indexOf(u"::", text.startsWith(cut) ? cut.size() : 0);
        if (scopeEnd < 0)
            break;
        text.replace(0, scopeEnd + 2, cut);
    }
    return metrics.elidedText(text, Qt::ElideRight, width);
}

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = currentTheme();
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, toQt(theme.selection));

        const int left = index.column() == 0 ? sideMargin + indentStep * index.data(IndentRole).toInt() : 0;
        QRect area = option.rect.adjusted(left, 0, index.column() == 0 ? -barPadding : -sideMargin, 0);
        const QFontMetrics& metrics = option.fontMetrics;
        const QString text = fitted(index.data().toString(), metrics, area.width());
        if (const QVariant heat = index.data(HeatRole); heat.isValid()) {
            const double length =
                std::max<double>(index.data(BarRole).toDouble() * area.width(), metrics.horizontalAdvance(text));
            paintBar(*painter, area, length, toQt(theme.heat(heat.toDouble())));
        }

        const QVariant colour = index.data(Qt::ForegroundRole);
        const QVariant alignment = index.data(Qt::TextAlignmentRole);
        constexpr int line = Qt::AlignVCenter | Qt::TextSingleLine;
        painter->setPen(colour.isValid() ? colour.value<QColor>() : toQt(theme.text));
        painter->drawText(area, line | alignment.toInt(), text);

        area.setLeft(area.left() + metrics.horizontalAdvance(text) + detailGap);
        if (area.width() > 2 * sideMargin) {
            painter->setPen(toQt(theme.mutedText));
            painter->drawText(area, line,
                              metrics.elidedText(index.data(DetailRole).toString(), Qt::ElideRight, area.width()));
        }
        painter->restore();
    }

private:
    static void paintBar(QPainter& painter, const QRectF& area, double length, const QColor& colour)
    {
        QRectF bar = area.adjusted(0, 3, barPadding, -3);
        bar.setLeft(std::max(area.left(), area.right() - length - barPadding));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(bar, 3, 3);
    }
};

} // namespace

QString cellTextOf(std::optional<Count> count)
{
    if (!count)
        return u"–"_s;
    return (count->basis == Basis::Estimated ? u"~"_s : QString()) + toQt(withCommas(count->value));
}

FunctionList::FunctionList(QAbstractItemModel* model, const QString& name, QWidget* parent) : QTableView(parent)
{
    setAccessibleName(name);
    setProperty("role", u"functions"_s);
    setModel(model);
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    horizontalHeader()->hide();
    horizontalHeader()->setHighlightSections(false);
    if (model->columnCount() > 0)
        horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);

    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (const auto node = nodeAt(index))
            Q_EMIT chosen(*node);
    });
}

std::optional<NodeId> FunctionList::currentNode() const
{
    return nodeAt(currentIndex());
}

void FunctionList::fitColumn(int column, const QString& sample)
{
    setColumnWidth(column, fontMetrics().horizontalAdvance(sample) + sideMargin + 2 * barPadding);
}

void FunctionList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        selectRow(event->key() == Qt::Key_Home ? 0 : model()->rowCount() - 1);
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QTableView::keyPressEvent(event);
    else if (const auto node = currentNode())
        Q_EMIT chosen(*node);
    else
        Q_EMIT clicked(currentIndex());
}

void FunctionList::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (const auto node = nodeAt(selected.indexes().value(0)))
        Q_EMIT picked(*node);
}

} // namespace arcscope
