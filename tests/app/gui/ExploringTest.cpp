#include "Driver.h"
#include "app/gui/widgets/Style.h"
#include "core/support/Installation.h"

#include <QClipboard>
#include <QDialog>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTest>

namespace arcscope::test {
namespace {

using namespace Qt::StringLiterals;

TEST_CASE("a hidden function leaves a marked edge, and comes back by undo or from the list")
{
    Driver ui;
    ui.openShapes();
    ui.click(ui.hitOf("total"));
    ui.choose({"Explore", "Hide"});
    CHECK(!ui.draws("total"));
    CHECK(std::ranges::count(ui.canvas().picture()->edges, EdgeStyle::ThroughHidden, &PictureEdge::style) > 0);
    if (GENERATE(true, false))
        ui.press(u"Ctrl+Z"_s);
    else
        ui.choose({"Graph", "Filter", "Show Again", "total"});
    CHECK(ui.draws("total"));
}

TEST_CASE("a selection is extracted, and callers and callees are added to it")
{
    Driver ui;
    ui.openShapes();
    ui.click(ui.hitOf("total"));
    QTest::mouseClick(&ui.canvas(), Qt::LeftButton, Qt::ControlModifier,
                      ui.canvas().positionOf(ui.hitOf("geo::Square::area")));
    ui.choose({"Explore", "Extract the Selection"});
    CHECK((ui.draws("total") && ui.draws("geo::Square::area") && !ui.draws("main") && !ui.draws("geo::Square::side")));
    ui.click(ui.hitOf("total"));
    ui.choose({"Explore", "Add Its Callers"});
    CHECK((ui.draws("main") && !ui.draws("geo::Square::side")));
    ui.click(ui.hitOf("geo::Square::area"));
    ui.choose({"Explore", "Add Its Callees"});
    CHECK(ui.draws("geo::Square::side"));
}

TEST_CASE("a drag with Shift selects what it covers")
{
    Driver ui;
    ui.openShapes();
    QTest::mousePress(&ui.canvas(), Qt::LeftButton, Qt::ShiftModifier, {1, 1});
    QTest::mouseRelease(&ui.canvas(), Qt::LeftButton, Qt::ShiftModifier, ui.canvas().rect().bottomRight());
    CHECK(ui.canvas().selectedNodes().size() == ui.canvas().picture()->rows.size());
}

TEST_CASE("paths, the hottest path and a hierarchy each leave out the rest")
{
    Driver ui;
    ui.openShapes();
    ui.press(u"Ctrl+Shift+K"_s);
    ui.type(u"Circle::area"_s);
    ui.press(u"Return"_s);
    CHECK((ui.draws("main") && ui.draws("geo::Circle::area") && !ui.draws("geo::Square::area")));
    ui.choose({"Explore", "Hottest Path from Here"});
    CHECK((ui.draws("geo::Square::side") && !ui.draws("geo::Circle::area")));
    ui.click(ui.hitOf("geo::Square::area"));
    ui.choose({"Explore", "Class Hierarchy"});
    CHECK((ui.draws("geo::Shape::area") && ui.draws("geo::Square::area") && !ui.draws("main")));
}

TEST_CASE("a class is found by search and in its list")
{
    Driver ui;
    ui.openShapes();
    if (GENERATE(true, false)) {
        ui.press(u"Ctrl+K"_s);
        ui.type(u"square"_s);
        ui.press(u"Return"_s);
    } else {
        ui.named<QTabWidget>(u"Lists"_s).setCurrentIndex(1);
        ui.doubleClickRow(u"Classes"_s, u"geo::Square"_s);
    }
    CHECK((ui.draws("geo::Square::unused") && ui.draws("geo::Square::side")));
}

TEST_CASE("a filtered view is saved, reopened from the recent files, and drawn alike by the command shown")
{
    Driver ui;
    const Workspace workspace;
    ui.openShapes();
    ui.press(u"Ctrl+L"_s);
    ui.named<QPlainTextEdit>(u"Leave out"_s).setPlainText(u"geo::Circle\n"_s);
    ui.window.findChild<QDialog*>()->accept();
    ui.settle();
    ui.session.focusOn(ui.node("total"));
    ui.settle();
    ui.choose({"File", "Save View"});
    ui.pick({workspace / "it's.arcview"});
    ui.open({workspace / "it's.arcview"});
    ui.choose({"File", "Close"});
    ui.choose({"File", "Open Recent", (workspace / "it's.arcview").string()});
    CHECK(ui.title().starts_with("total — "));
    CHECK((ui.draws("geo::Square::area") && !ui.draws("geo::Circle::area")));

    ui.choose({"File", "Export", "Current View", "SVG picture"});
    ui.pick({workspace / "it's.svg"});
    const std::string written = workspace.read("it's.svg");
    std::filesystem::remove(workspace / "it's.svg");
    ui.choose({"File", "Export", "Show the Command"});
    const QString commands = ui.window.findChild<QDialog*>()->findChild<QPlainTextEdit*>()->toPlainText();
    workspace.run({"bash", "-ec", R"(PATH=$0:$PATH; eval "$1")", installedProgram(""), commands.toStdString()});
    CHECK((workspace.read("it's.svg") == written));
}

TEST_CASE("one run, the sum and the change from a baseline each have their counts")
{
    Driver ui;
    const Workspace workspace;
    workspace.write("loop.c", "void step(void) {} int main(int n, char** v) { while (n--) step(); }");
    workspace.run({"arcscope-cc", "-g", "loop.c", "-o", "loop"});
    workspace.run({workspace / "loop"}, {"ARCSCOPE_PROFILE=one.arcs"});
    workspace.run({workspace / "loop", "a", "b"}, {"ARCSCOPE_PROFILE=three.arcs"});
    workspace.run({workspace / "loop", "a"}, {"ARCSCOPE_PROFILE=two.arcs"});
    const auto step = [&] { return ui.canvas().picture()->rows[ui.hitOf("step").row]; };
    ui.open({workspace / "one.arcs", workspace / "three.arcs"});
    CHECK(step().figure == "4");
    ui.choose({"Graph", "Run", "one.arcs"});
    CHECK(step().figure == "1");
    CHECK_THAT(ui.rowsOf(u"Callees"_s).at(1), mentions("step") && mentions("1"));
    ui.choose({"File", "Compare with Baseline"});
    ui.pick({workspace / "two.arcs"});
    CHECK(step().trend == Trend::Fewer);
    ui.choose({"Graph", "Colour By", "Calls"});
    CHECK(step().figure == "1");
}

TEST_CASE("a rebuilt input is read again, and template instances fold on request")
{
    Driver ui;
    const Workspace workspace;
    ui.open({workspace.bitcode("t.cpp", "int main() {}")});
    workspace.bitcode("t.cpp", "template <int N> int f() { return N; } int main() { return f<1>() + f<2>(); }");
    waitUntil([&] { return ui.canvas().picture()->rows.size() == 3; });
    ui.choose({"Graph", "Fold Template Instances"});
    CHECK(ui.canvas().picture()->rows.size() == 2);
}

TEST_CASE("the view is copied as a picture, and the theme can be chosen")
{
    Driver ui;
    ui.openShapes();
    ui.choose({"Edit", "Copy the View as a Picture"});
    CHECK(QGuiApplication::clipboard()->image().width() > 300);
    CHECK(QGuiApplication::clipboard()->mimeData()->data(u"image/svg+xml"_s).contains("Square"));
    ui.choose({"View", "Theme", "Dark"});
    CHECK(ui.canvas().theme().background == Theme::dark().background);
    ui.choose({"View", "Theme", "As the System"});
    CHECK(ui.canvas().theme().background == Theme::light().background);
}

} // namespace
} // namespace arcscope::test
