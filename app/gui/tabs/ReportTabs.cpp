#include "app/gui/session/Session.h"
#include "app/gui/tabs/ReportTable.h"
#include "app/gui/tabs/Tabs.h"
#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Refresher.h"
#include "core/support/Error.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>

#include <fmt/ranges.h>

namespace arcscope {
namespace {

/// One report on the whole program under the view's filters, made in the background.
class ReportTab : public QWidget {
public:
    enum class Rows : std::uint8_t { All, OfSelection };

    ReportTab(Session& session, const QString& name, ReportKind kind, Rows rows)
        : m_session(session), m_kind(kind), m_rows(rows), m_table(new ReportTable(this)),
          m_list(new FunctionList(m_table, name)), m_headline(plainLabel({}, "muted")), m_header(new QHBoxLayout),
          m_refresher(new Refresher(*this, [this] { compute(); }))
    {
        m_headline->setWordWrap(true);
        m_headline->setAccessibleName(name + u" headline"_s);
        m_header->setContentsMargins(12, 4, 12, 2);
        m_header->setSpacing(12);
        m_header->addWidget(m_headline, 1);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(m_header);
        layout->addWidget(m_list, 1);
        setFocusProxy(m_list);
        m_list->horizontalHeader()->show();

        connect(&session, &Session::countsChanged, this, &ReportTab::outdate);
        connect(&session, &Session::sceneChanged, this, [this] {
            if (m_filters != filters())
                outdate();
        });
        connect(m_list, &FunctionList::chosen, this, &ReportTab::choose);
        if (rows == Rows::OfSelection) {
            connect(&session, &Session::selectionChanged, this, &ReportTab::list);
        } else {
            connect(m_list, &FunctionList::picked, &session, &Session::select);
            connect(m_list, &FunctionList::picked, &session, &Session::reveal);
        }
    }

    void addControl(QWidget* control) { m_header->insertWidget(0, control); }

    void setKind(ReportKind kind)
    {
        m_kind = kind;
        outdate();
    }

private:
    ViewOptions filters() const
    {
        const ViewOptions& view = m_session.scene().options;
        return {.include = view.include,
                .exclude = view.exclude,
                .minCount = view.minCount,
                .showLibrary = view.showLibrary,
                .hidden = view.hidden,
                .baseline = view.baseline,
                .run = view.run};
    }

    void outdate()
    {
        m_worker.cancel();
        m_filters = filters();
        m_report = std::make_shared<const Report>();
        list();
        m_refresher->outdate();
    }

    void compute()
    {
        if (!m_session.isOpen())
            return;
        const auto work = [document = m_session.scene().document, kind = m_kind, view = m_filters](const Job& /*job*/) {
            try {
                Report report = makeReport(kind, subjectOf(document->program(), view));
                const auto isLibrary = [&](const ReportRow& row) {
                    return row.node && document->graph().nodes[*row.node].library;
                };
                if (infoOf(kind).ranking && !view.showLibrary && std::erase_if(report.rows, isLibrary) > 0)
                    report.notes.emplace_back("The library is hidden.");
                return std::make_shared<const Report>(std::move(report));
            } catch (const Error& error) {
                return std::make_shared<const Report>(Report{.headline = error.what()});
            }
        };
        m_worker.replace("Reporting", work, [this](const std::shared_ptr<const Report>& report) {
            m_report = report;
            list();
        });
    }

    void list()
    {
        constexpr int sampledRows = 40;
        m_table->setReport(m_session.scene().document, m_report,
                           m_rows == Rows::OfSelection ? m_session.selection() : std::nullopt);
        std::string text = fmt::format("{} {}", m_report->headline, fmt::join(m_report->notes, " "));
        if (m_table->rowCount() == 0 && !m_report->rows.empty())
            text += "None is of the selected function.";
        m_headline->setText(toQt(text).trimmed());
        for (int column = 0; column < m_table->columnCount(); ++column) {
            QString longest = m_table->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
            for (int row = 0; row < std::min(m_table->rowCount(), sampledRows); ++row) {
                if (const QString cell = m_table->index(row, column).data().toString(); cell.size() > longest.size())
                    longest = cell;
            }
            const bool wide = m_rows == Rows::OfSelection ? column + 1 == m_table->columnCount()
                                                          : m_table->kindOf(column) == ReportColumn::Kind::Name;
            m_list->horizontalHeader()->setSectionResizeMode(column,
                                                             wide ? QHeaderView::Stretch : QHeaderView::Interactive);
            m_list->fitColumn(column, longest.left(70) + u"00"_s);
        }
    }

    void choose(NodeId node)
    {
        const auto site = m_table->rowAt(m_list->currentIndex().row()).site;
        if (m_rows == Rows::OfSelection && site)
            m_session.selectLine(node, *site);
        else
            m_session.focusOn(node);
    }

    Session& m_session;
    ReportKind m_kind;
    Rows m_rows;
    ViewOptions m_filters;
    std::shared_ptr<const Report> m_report = std::make_shared<const Report>();
    ReportTable* m_table;
    FunctionList* m_list;
    QLabel* m_headline;
    QHBoxLayout* m_header;
    Refresher* m_refresher;
    Worker m_worker;
};

} // namespace

QWidget* makeValuesTab(Session& session)
{
    return new ReportTab(session, u"Values"_s, ReportKind::Trace, ReportTab::Rows::OfSelection);
}

QWidget* makeFindingsTab(Session& session)
{
    auto* tab = new ReportTab(session, u"Findings"_s, ReportKind::Hottest, ReportTab::Rows::All);
    auto* kinds = new QComboBox;
    kinds->setAccessibleName(u"Kind of finding"_s);
    for (const ReportInfo& info : reportKinds()) {
        if (info.kind >= ReportKind::Hottest && info.kind <= ReportKind::Stack)
            kinds->addItem(toQt(info.title), static_cast<int>(info.kind));
    }
    kinds->setMaxVisibleItems(kinds->count());
    QObject::connect(kinds, &QComboBox::currentIndexChanged, tab,
                     [=] { tab->setKind(static_cast<ReportKind>(kinds->currentData().toInt())); });
    tab->addControl(kinds);
    return tab;
}

} // namespace arcscope
