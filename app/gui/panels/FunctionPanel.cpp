#include "app/gui/panels/FunctionPanel.h"

#include "app/gui/panels/FunctionModel.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/PlainText.h"

#include <QHeaderView>

namespace arcscope {

FunctionPanel::FunctionPanel(Session& session) : FunctionPanel(session, new FunctionModel) {}

FunctionPanel::FunctionPanel(Session& session, FunctionModel* model)
    : FunctionList(model, u"Functions"_s), m_session(session), m_model(model)
{
    model->setParent(this);
    setSortingEnabled(true);
    horizontalHeader()->setSortIndicatorShown(false);
    horizontalHeader()->show();

    connect(&session, &Session::documentChanged, this, &FunctionPanel::listDocument);
    connect(&session, &Session::countsChanged, this, &FunctionPanel::listFunctions);
    connect(&session, &Session::selectionChanged, this, &FunctionPanel::followSelection);
    connect(&session, &Session::sceneChanged, this, [this] {
        if (m_model->hasLibrary() != m_session.scene().options.showLibrary)
            listFunctions();
    });
    connect(this, &FunctionList::picked, &session, [this](NodeId node) {
        if (m_session.selection() == node)
            return;
        m_session.select(node);
        m_session.reveal(node);
    });
    connect(this, &FunctionList::chosen, &session, &Session::focusOn);
}

void FunctionPanel::listDocument()
{
    const bool counted = m_session.isOpen() && !m_session.scene().document->program().counts.empty();
    m_model->setFunctions(nullptr, m_session.counts(), false);
    setColumnHidden(FunctionModel::StackColumn,
                    !m_session.isOpen() || !m_session.scene().document->program().stackDepths);
    setColumnHidden(FunctionModel::FileColumn, counted);
    setColumnHidden(FunctionModel::CallsColumn, !counted);
    sortByColumn(counted ? FunctionModel::CallsColumn : FunctionModel::NameColumn,
                 counted ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void FunctionPanel::listFunctions()
{
    m_model->setFunctions(m_session.scene().document, m_session.counts(), m_session.scene().options.showLibrary);
    fitColumn(FunctionModel::StackColumn, u"≥ 00,000 B"_s);
    const QString hottest = cellTextOf(Count{m_model->hottest(), Basis::Estimated});
    fitColumn(FunctionModel::CallsColumn, hottest.rightJustified(7, u'0'));
    fitColumn(FunctionModel::FileColumn, u"filename.cpp:00"_s);
    followSelection();
}

void FunctionPanel::followSelection()
{
    const auto node = m_session.selection();
    if (node && node == currentNode() && selectionModel()->hasSelection())
        return;
    // The table stays where the user left it: the hottest rows matter more than the one that is selected.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(node ? m_model->indexOf(*node) : QModelIndex(),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

} // namespace arcscope
