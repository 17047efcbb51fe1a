#include "app/gui/panels/RelationsPanel.h"

#include "app/gui/session/Relations.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/ElidedLabel.h"
#include "app/gui/widgets/EntryModel.h"
#include "app/gui/widgets/FunctionList.h"
#include "core/names/ShortName.h"
#include "core/paint/Picture.h"

#include <QBoxLayout>

namespace arcscope {
namespace {

QString factsOf(const Document& document, const Counts& counts, NodeId node)
{
    QStringList facts;
    if (counts.isStale(node))
        facts << u"changed since the run"_s;
    else if (const auto count = counts.of(node); isExactlyZero(count))
        facts << u"never ran"_s;
    else if (count)
        facts << cellTextOf(count) + (count->value == 1 ? u" call"_s : u" calls"_s);
    if (document.graph().nodes[node].native)
        facts << u"defined outside the inputs"_s;
    if (const std::string place = document.placeOf(node); !place.empty())
        facts << toQt(place);
    return facts.join(u" · "_s);
}

} // namespace

RelationsPanel::RelationsPanel(Session& session)
    : m_session(session), m_name(new ElidedLabel("heading")), m_facts(plainLabel({}, "muted")),
      m_callers(makeSide(u"Callers"_s)), m_callees(makeSide(u"Callees"_s))
{
    m_name->setObjectName(u"selectedName"_s);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(12, 10, 12, 4);
    header->addWidget(m_name, 1);
    header->addSpacing(12);
    header->addWidget(m_facts);

    auto* sides = new QHBoxLayout;
    sides->addWidget(m_callers.list);
    sides->addSpacing(20);
    sides->addWidget(m_callees.list);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addLayout(sides, 1);

    connect(&session, &Session::selectionChanged, this, &RelationsPanel::refresh);
    connect(&session, &Session::countsChanged, this, &RelationsPanel::refresh);
    connect(&session, &Session::sceneChanged, this, [this] {
        if (m_withLibrary != m_session.scene().options.showLibrary)
            refresh();
    });
}

RelationsPanel::Side RelationsPanel::makeSide(const QString& name)
{
    auto* model = new EntryModel(this);
    auto* list = new FunctionList(model, name);
    // To select on a single click would replace the list before a second click could arrive.
    connect(list, &FunctionList::picked, &m_session, &Session::reveal);
    connect(list, &FunctionList::chosen, &m_session, &Session::focusOn);
    connect(list, &FunctionList::clicked, this, [this, model](const QModelIndex& index) {
        if (index.isValid() && model->entries()[index.row()].kind == Entry::Kind::HiddenLibrary)
            m_session.adjust([](ViewOptions& options) { options.showLibrary = true; });
    });
    return {model, list};
}

void RelationsPanel::refresh()
{
    constexpr std::size_t longestName = 140;
    const auto& document = m_session.scene().document;
    const auto node = m_session.selection();
    m_withLibrary = m_session.scene().options.showLibrary;

    m_name->setText(node ? toQt(shortName(document->graph().nodes[*node].qualifiedName, longestName)) : QString());
    m_name->setToolTip(node ? plainToolTip(toQt(document->describe(*node))) : QString());
    m_facts->setText(node ? factsOf(*document, m_session.counts(), *node) : QString());

    const auto fill = [&](const Side& side, std::vector<Entry> entries) {
        side.model->setEntries(document, std::move(entries));
        for (const auto column : {EntryModel::CountColumn, EntryModel::NoteColumn})
            side.list->fitColumn(column, side.model->longestIn(column) + u' ');
        side.list->scrollToTop();
    };
    if (node) {
        fill(m_callers, callersOf(*document, m_session.counts(), *node, m_withLibrary));
        fill(m_callees, calleesOf(*document, m_session.counts(), *node, m_withLibrary));
    } else {
        fill(m_callers, {{.kind = Entry::Kind::Remark, .label = "Select a function to see its callers and callees."}});
        fill(m_callees, {});
    }
}

} // namespace arcscope
