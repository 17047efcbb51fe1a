#include "app/gui/panels/SearchBox.h"

#include "app/gui/session/Session.h"
#include "app/gui/widgets/EntryModel.h"
#include "app/gui/widgets/FunctionList.h"
#include "app/gui/widgets/PlainText.h"

#include <QGraphicsDropShadowEffect>
#include <QKeyEvent>
#include <QMainWindow>

namespace arcscope {
namespace {

constexpr std::size_t mostMatches = 100;
constexpr int visibleMatches = 14;
constexpr int listWidth = 720;

} // namespace

SearchBox::SearchBox(Session& session, QWidget& window)
    : m_session(session), m_model(new EntryModel(&window)), m_matches(new FunctionList(m_model, u"Matches"_s, &window))
{
    setAccessibleName(u"Go to function"_s);
    setPurpose(Purpose::Focus);
    setMinimumWidth(180);
    setMaximumWidth(330);
    m_matches->setObjectName(u"matches"_s);
    m_matches->setFocusPolicy(Qt::NoFocus);
    m_matches->hide();
    auto* shadow = new QGraphicsDropShadowEffect(m_matches);
    shadow->setColor({0, 0, 0, 70});
    shadow->setBlurRadius(20);
    shadow->setOffset(0, 4);
    m_matches->setGraphicsEffect(shadow);

    connect(this, &QLineEdit::textEdited, this, &SearchBox::listMatches);
    connect(m_matches, &FunctionList::chosen, this, &SearchBox::chooseCurrent);
    connect(m_matches, &FunctionList::clicked, this, &SearchBox::chooseCurrent);
    connect(&session, &Session::documentChanged, this, [this] {
        clear();
        m_matches->hide();
        m_model->setEntries(nullptr, {});
        setEnabled(m_session.isOpen());
    });
}

void SearchBox::setPurpose(Purpose purpose)
{
    m_purpose = purpose;
    setPlaceholderText(purpose == Purpose::Path ? u"Paths to which function?"_s
                                                : u"Function, class or file   Ctrl+K"_s);
}

void SearchBox::startSearch(Purpose purpose)
{
    setPurpose(purpose);
    setFocus(Qt::ShortcutFocusReason);
    selectAll();
    listMatches();
}

void SearchBox::listMatches()
{
    const auto& document = m_session.scene().document;
    std::vector<Entry> entries;
    m_subjects = document->search().findSubjects(text().toStdString(), mostMatches);
    std::erase_if(m_subjects, [&](const Subject& subject) {
        return !std::holds_alternative<NodeId>(subject) &&
               (m_purpose == Purpose::Path || document->membersOf(subject).empty());
    });
    entries.reserve(m_subjects.size());
    for (const Subject& subject : m_subjects)
        entries.push_back(entryOf(*document, m_session.counts(), subject));
    if (entries.empty())
        entries.push_back({.kind = Entry::Kind::Remark, .label = "No function matches"});
    m_model->setEntries(document, std::move(entries));
    m_matches->fitColumn(EntryModel::CountColumn, m_model->longestIn(EntryModel::CountColumn));
    m_matches->fitColumn(EntryModel::NoteColumn, u"a_long_file_name.cpp:000"_s);
    m_matches->selectRow(0);

    const QWidget* host = m_matches->parentWidget();
    const QPoint corner = mapTo(host, QPoint(0, height() + 3));
    const int rows = std::min(m_model->rowCount(), visibleMatches);
    m_matches->setGeometry(corner.x(), corner.y(), std::min(listWidth, host->width() - corner.x()),
                           rows * m_matches->rowHeight(0) + 2);
    m_matches->raise();
    m_matches->show();
}

void SearchBox::chooseCurrent()
{
    if (!m_matches->currentNode())
        return;
    const Subject subject = m_subjects[m_matches->currentIndex().row()];
    const auto from = m_purpose == Purpose::Path ? m_session.focus() : std::nullopt;
    endSearch();
    if (from)
        m_session.showPath(*from, std::get<NodeId>(subject));
    else
        m_session.focusOnAll(subject);
}

void SearchBox::endSearch()
{
    clear();
    m_matches->hide();
    if (const auto* main = qobject_cast<QMainWindow*>(window()))
        main->centralWidget()->setFocus();
}

void SearchBox::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Escape: endSearch(); break;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_matches->isVisible())
            static_cast<QObject*>(m_matches)->event(event);
        else
            listMatches();
        event->accept();
        break;
    default: QLineEdit::keyPressEvent(event);
    }
}

void SearchBox::mousePressEvent(QMouseEvent* event)
{
    QLineEdit::mousePressEvent(event);
    if (!m_matches->isVisible())
        listMatches();
}

void SearchBox::focusOutEvent(QFocusEvent* event)
{
    if (event->reason() != Qt::PopupFocusReason)
        setPurpose(Purpose::Focus);
    m_matches->hide();
    QLineEdit::focusOutEvent(event);
}

} // namespace arcscope
