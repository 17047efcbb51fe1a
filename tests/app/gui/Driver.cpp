#include "Driver.h"

#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"
#include "core/support/Installation.h"
#include "tests/support/Fixtures.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>

#include <QTest>

namespace arcscope::test {
namespace {

Lines& warnings()
{
    static Lines lines;
    return lines;
}

void keepWarning(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    // The offscreen platform says what it cannot do, and a container has no runtime folder.
    if (type != QtDebugMsg && !message.startsWith(u"This plugin does not") && !message.contains(u"XDG_RUNTIME_DIR"))
        warnings().push_back(message.toStdString());
}

constexpr std::string_view shapesSource = R"(#include <vector>
namespace geo {
struct Shape {
    virtual int area() const = 0;
};
struct Square : Shape {
    int area() const override { return side() * side(); }
    int side() const { return 2; }
    int unused() const;
};
int Square::unused() const { return 0; }
struct Circle : Shape {
    int area() const override { return 3; }
};
}
int total(const std::vector<geo::Shape*>& shapes)
{
    int sum = 0;
    for (unsigned i = 0; i < shapes.size(); ++i) sum += shapes[i]->area();
    return sum;
}
template <class T> int markup() { return 0; }
struct b {};
int main()
{
    geo::Square square;
    geo::Circle circle;
    const std::vector<geo::Shape*> shapes{&square, &square, &square, &circle};
    for (int i = 0; i < 5; ++i) total(shapes);
    return markup<b>();
}
)";

} // namespace

Application::Application()
{
    if (QApplication::instance() != nullptr)
        return;
    static std::string name = "gui_test";
    static int argumentCount = 1;
    static char* arguments[] = {name.data(), nullptr};
    qputenv("QT_QPA_PLATFORM", "offscreen");
    static const Workspace settings;
    qputenv("XDG_CONFIG_HOME", settings.folder().c_str());
    qInstallMessageHandler(keepWarning);
    // Qt cannot be shut down among static destructors, so this lives until the process ends.
    new QApplication(argumentCount, arguments);
    applyTheme(Theme::light());
}

Application::~Application()
{
    for (const std::string& warning : std::exchange(warnings(), {}))
        FAIL_CHECK(warning);
}

void waitUntil(const std::function<bool()>& condition)
{
    constexpr int patience = 60'000;
    REQUIRE(QTest::qWaitFor(condition, patience));
}

const Shapes& Shapes::get()
{
    static Shapes shapes;
    if (shapes.profile.empty()) {
        shapes.bitcode = shapes.workspace.bitcode("shapes.cpp", shapesSource);
        shapes.program = shapes.workspace / "shapes";
        shapes.workspace.run({llvmTool("clang++"), "-g", "-pg", "shapes.cpp", "-o", "shapes"});
        shapes.workspace.run({shapes.program});
        shapes.profile = shapes.workspace / "gmon.out";
    }
    return shapes;
}

Driver::Driver()
{
    for (const auto* list : window.findChildren<FunctionList*>())
        new QAbstractItemModelTester(list->model(), QAbstractItemModelTester::FailureReportingMode::Warning, &window);
    window.resize(1400, 850);
    window.show();
    REQUIRE(QTest::qWaitForWindowActive(&window));
}

void Driver::settle()
{
    waitUntil([this] { return !session.progress(); });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
}

void Driver::open(const Paths& inputs)
{
    session.open({.sources = {inputs}});
    settle();
}

void Driver::openShapes()
{
    open({Shapes::get().bitcode, Shapes::get().program, Shapes::get().profile});
    REQUIRE(textOf(named(u"Error"_s)).empty());
}

void Driver::choose(const Lines& path)
{
    QList<QAction*> actions = window.menuBar()->actions();
    for (const std::string& step : path) {
        INFO(step);
        const auto found = std::ranges::find(actions, toQt(step),
                                             [](QAction* action) { return action->text().remove(u'&').remove(u'…'); });
        REQUIRE(found != actions.end());
        QAction* action = *found;
        REQUIRE(action->isEnabled());
        if (const QMenu* menu = action->menu())
            actions = menu->actions();
        else
            action->trigger();
    }
    settle();
}

void Driver::press(const QString& keys)
{
    QTest::keySequence(window.windowHandle(), QKeySequence(keys));
    settle();
}

void Driver::type(const QString& text)
{
    QTest::keyClicks(window.focusWidget(), text);
    settle();
}

void Driver::clickButton(const QString& text)
{
    const auto buttons = window.findChildren<QAbstractButton*>();
    const auto found = std::ranges::find_if(
        buttons, [&](const QAbstractButton* button) { return button->isVisible() && button->text() == text; });
    REQUIRE(found != buttons.end());
    QTest::mouseClick(*found, Qt::LeftButton);
    settle();
}

void Driver::drop(const Paths& paths)
{
    QList<QUrl> urls;
    for (const auto& path : paths)
        urls << QUrl::fromLocalFile(toQt(path.string()));
    QMimeData data;
    data.setUrls(urls);
    const QPoint middle = window.rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window.windowHandle(), &enter);
    REQUIRE(enter.isAccepted());
    QDropEvent release(middle, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window.windowHandle(), &release);
    settle();
}

void Driver::pick(const Paths& paths)
{
    auto* dialog = window.findChild<QFileDialog*>();
    REQUIRE(dialog != nullptr);
    dialog->setDirectory(toQt(paths.front().parent_path().string()));
    QStringList names;
    for (const auto& path : paths)
        names << toQt(path.filename().string());
    dialog->findChild<QLineEdit*>()->setText(names.size() == 1 ? names.front() : u'"' + names.join(u"\" \""_s) + u'"');
    static_cast<QDialog*>(dialog)->accept();
    settle();
    window.activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&window));
}

void Driver::click(const Hit& hit)
{
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, canvas().positionOf(hit));
    settle();
}

void Driver::doubleClick(const Hit& hit)
{
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, canvas().mapTo(&window, canvas().positionOf(hit)));
    settle();
}

QPoint Driver::rowPosition(const QString& listName, const QString& text) const
{
    auto& list = named<FunctionList>(listName);
    const auto found = list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly);
    REQUIRE(!found.empty());
    list.scrollTo(found.front());
    return list.viewport()->mapTo(&window, list.visualRect(found.front()).center());
}

void Driver::clickRow(const QString& listName, const QString& text)
{
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, rowPosition(listName, text));
    settle();
}

void Driver::doubleClickRow(const QString& listName, const QString& text)
{
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, rowPosition(listName, text));
    settle();
}

NodeId Driver::node(std::string_view name) const
{
    return nodeNamed(session.scene().document->graph(), name);
}

std::string Driver::textOf(const QWidget& widget)
{
    QStringList lines;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (label->isVisible())
            lines << label->text();
    }
    return lines.join(u'\n').toStdString();
}

Lines Driver::rowsOf(const QString& listName) const
{
    const auto& list = named<FunctionList>(listName);
    Lines rows;
    for (int row = 0; row < list.model()->rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < list.model()->columnCount(); ++column) {
            const QString text = list.model()->index(row, column).data().toString();
            if (!list.isColumnHidden(column) && !text.isEmpty())
                cells << text;
        }
        rows.push_back(cells.join(u" | "_s).toStdString());
    }
    return rows;
}

} // namespace arcscope::test
