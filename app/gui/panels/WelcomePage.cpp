#include "app/gui/panels/WelcomePage.h"

#include "app/gui/actions/FileActions.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/PlainText.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace arcscope {
namespace {

QLayout* makeHeading()
{
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(u":/arcscope.png"_s).pixmap(64));
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(plainLabel(u"Arcscope"_s, "title"));
    words->addWidget(plainLabel(u"See what calls what in a C or C++ program, and how often."_s, "muted"));
    auto* heading = new QHBoxLayout;
    heading->setSpacing(16);
    heading->addWidget(icon);
    heading->addLayout(words, 1);
    return heading;
}

QPushButton* buttonFor(QAction* action, const char* role = "")
{
    auto* button = new QPushButton(action->text().remove(u'&'));
    button->setProperty("role", QString::fromLatin1(role));
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

void addStep(QBoxLayout& column, const QString& heading, const QString& advice, const QString& commands)
{
    QLabel* code = plainLabel(commands, "command");
    code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    column.addSpacing(18);
    column.addWidget(plainLabel(heading, "heading"));
    column.addWidget(plainLabel(advice, "muted"));
    column.addWidget(code);
}

QWidget* makeIntroduction(const FileActions& files)
{
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(buttonFor(files.openExample(), "primary"));
    buttons->addWidget(buttonFor(files.openFiles()));
    buttons->addWidget(buttonFor(files.openFolder()));
    buttons->addSpacing(6);
    buttons->addWidget(plainLabel(u"or drop them here"_s, "muted"), 1);

    auto* introduction = new QWidget;
    auto* column = new QVBoxLayout(introduction);
    column->addLayout(makeHeading());
    column->addSpacing(20);
    column->addLayout(buttons);
    column->addSpacing(8);
    addStep(*column, u"Open a build"_s, u"Any folder with compile_commands.json will do, whatever its compiler."_s,
            u"cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON\nbear -- make    # for Make"_s);
    addStep(*column, u"Or get bitcode"_s, u"Compile with clang, then open the .bc files or their folder."_s,
            u"clang++ -g -c -emit-llvm *.cpp"_s);
    addStep(*column, u"Count the calls"_s, u"Build with our drivers, or add a profile of gprof, LLVM or callgrind."_s,
            u"arcscope-c++ -g *.cpp -o program\narcscope run ./program"_s);
    return introduction;
}

} // namespace

QWidget* makeWelcomePage(const Session& session, const FileActions& files)
{
    auto* page = new QFrame;
    page->setProperty("role", u"page"_s);
    page->setAccessibleName(u"Welcome"_s);
    QWidget* introduction = makeIntroduction(files);
    QLabel* waiting = plainLabel(u"Opening…"_s, "muted");
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(introduction, 0, Qt::AlignCenter);
    layout->addWidget(waiting, 0, Qt::AlignCenter);

    const auto refresh = [&session, introduction, waiting] {
        introduction->setVisible(!session.isLoading());
        waiting->setVisible(session.isLoading());
    };
    QObject::connect(&session, &Session::stateChanged, page, refresh);
    refresh();
    return page;
}

} // namespace arcscope
