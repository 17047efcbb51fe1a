#include "app/gui/panels/ClassPanel.h"

#include "app/gui/session/Session.h"
#include "app/gui/widgets/EntryModel.h"
#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Refresher.h"

#include <algorithm>

namespace arcscope {
namespace {

std::vector<Entry> classesOf(const Session& session)
{
    std::vector<Entry> entries;
    if (!session.isOpen())
        return entries;
    const Document& document = *session.scene().document;
    for (const ScopeId scope : document.graph().scopes.ids()) {
        const std::vector<NodeId> members = document.membersOf(scope);
        if (!members.empty() &&
            (session.scene().options.showLibrary || !document.graph().nodes[members.front()].library))
            entries.push_back(entryOf(document, session.counts(), scope));
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) {
        return std::pair(~entry.count.value_or(Count{}).value, std::string_view(entry.label));
    });
    return entries;
}

} // namespace

QWidget* makeClassPanel(Session& session)
{
    auto* model = new EntryModel;
    auto* list = new FunctionList(model, u"Classes"_s);
    model->setParent(list);
    list->setColumnHidden(EntryModel::NoteColumn, true);
    auto* refresher = new Refresher(*list, [=, &session] {
        model->setEntries(session.scene().document, classesOf(session));
        list->fitColumn(EntryModel::CountColumn, model->longestIn(EntryModel::CountColumn) + u' ');
    });
    QObject::connect(&session, &Session::countsChanged, refresher, &Refresher::outdate);
    QObject::connect(&session, &Session::sceneChanged, refresher, [refresher, &session, withLibrary = false]() mutable {
        if (std::exchange(withLibrary, session.scene().options.showLibrary) != withLibrary)
            refresher->outdate();
    });
    QObject::connect(list, &FunctionList::picked, &session, &Session::reveal);
    QObject::connect(list, &FunctionList::chosen, &session, [&session](NodeId member) {
        session.focusOnAll(*session.scene().document->graph().nodes[member].scope);
    });
    return list;
}

} // namespace arcscope
