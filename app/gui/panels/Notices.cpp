#include "app/gui/panels/Notices.h"

#include "app/gui/session/Session.h"
#include "app/gui/widgets/PlainText.h"
#include "core/support/Text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace arcscope {
namespace {

class NoticeBar : public QFrame {
public:
    NoticeBar(const char* role, const QString& name) : m_label(plainLabel()), m_details(addLink(u"Details"_s))
    {
        setProperty("role", QString::fromLatin1(role));
        setAccessibleName(name);
        m_label->setWordWrap(true);
        m_label->setMinimumWidth(1);
        m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        QPushButton* dismiss = addLink(u"Dismiss"_s);
        connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);

        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(12, 7, 8, 7);
        layout->addWidget(m_label, 1);
        layout->addWidget(m_details, 0, Qt::AlignTop);
        layout->addWidget(dismiss, 0, Qt::AlignTop);
        hide();
    }

    /// Without `details`, the link appears only for a message too long for the bar, and shows all of it.
    void showMessage(const QString& message, const std::function<void()>& details = {})
    {
        constexpr qsizetype longest = 600;
        const QString shown = message.section(u'\n', 0, 5).left(longest);
        m_label->setText(shown == message ? shown : shown + u'…');
        m_details->setVisible(details || shown != message);
        disconnect(m_details, &QPushButton::clicked, this, nullptr);
        connect(m_details, &QPushButton::clicked, this,
                [this, message, details] { details ? details() : showText(window(), accessibleName(), message); });
        setVisible(!message.isEmpty());
    }

private:
    static QPushButton* addLink(const QString& text)
    {
        auto* button = new QPushButton(text);
        button->setProperty("role", u"link"_s);
        return button;
    }

    QLabel* m_label;
    QPushButton* m_details;
};

std::string warningOf(const Program& program)
{
    const std::size_t total = program.missing.size() + program.warnings.size();
    if (total == 0)
        return {};
    std::string text = program.missing.empty()
                           ? program.warnings.front()
                           : "The graph is incomplete: " + counted(program.missing.size(), "input") +
                                 " could not be used. " + program.missing.front().reason;
    return total == 1 ? text : text + " (" + withCommas(total - 1) + " more in the details.)";
}

} // namespace

QWidget* makeFailureBar(Session& session)
{
    auto* bar = new NoticeBar("failure", u"Error"_s);
    QObject::connect(&session, &Session::failed, bar, [bar](const QString& message) { bar->showMessage(message); });
    QObject::connect(&session, &Session::attemptStarted, bar, &QWidget::hide);
    QObject::connect(&session, &Session::sceneChanged, bar, &QWidget::hide);
    return bar;
}

QWidget* makeWarningBar(Session& session)
{
    auto* bar = new NoticeBar("caution", u"Warnings"_s);
    QObject::connect(&session, &Session::documentChanged, bar, [bar, &session] {
        bar->showMessage(session.isOpen() ? toQt(warningOf(session.scene().document->program())) : QString(),
                         [bar, &session] { showLoadReport(session, bar->window()); });
    });
    return bar;
}

void showLoadReport(const Session& session, QWidget* parent)
{
    const Program& program = session.scene().document->program();
    std::string text;
    const auto addSection = [&](std::string_view heading, const auto& items, auto lineOf) {
        if (items.empty())
            return;
        text.append(text.empty() ? "" : "\n").append(heading).append("\n");
        for (const auto& item : items)
            text += "    " + std::string(std::invoke(lineOf, item)) + '\n';
    };
    addSection("Could not be used", program.missing, &MissingInput::reason);
    addSection("Warnings", program.warnings, std::identity());
    addSection("Runs", program.runs, [](const Run& run) {
        return run.name + ": " + withCommas(run.matchedRecords) + " of " + counted(run.records, "record") + " matched";
    });
    addSection("Files read", program.inputs, std::identity());
    showText(parent, u"Inputs and Warnings"_s, toQt(text));
}

} // namespace arcscope
