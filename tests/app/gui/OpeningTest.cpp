#include "Driver.h"

#include "app/gui/widgets/PlainText.h"
#include "core/export/Export.h"
#include "core/select/Lookup.h"

#include <QDialog>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTest>

#include <fstream>

using namespace arcscope;
using namespace arcscope::test;

TEST_CASE("an empty window says how to get bitcode, and opens the example")
{
    Driver ui;
    CHECK(ui.title() == "Arcscope");
    CHECK_THAT(ui.textOf(ui.named(u"Welcome"_s)), mentions("-emit-llvm"));

    ui.clickButton(u"Open the Example"_s);
    REQUIRE(ui.canvas().isVisible());
    CHECK(ui.title().starts_with("main — "));
    CHECK_THAT(ui.textOf(*ui.window.statusBar()), mentions("hidden") && mentions("1 run"));

    ui.press(u"Ctrl+W"_s);
    CHECK(ui.title() == "Arcscope");
    CHECK(ui.named(u"Welcome"_s).isVisible());
}

TEST_CASE("files and folders open by dialog and by drop")
{
    Driver ui;
    const Workspace workspace;
    const auto bitcode = workspace.bitcode("only.c", "int step(void) { return 0; } int main(void) { return step(); }");

    SECTION("files")
    {
        ui.press(u"Ctrl+O"_s);
        ui.pick({bitcode});
    }
    SECTION("a folder")
    {
        ui.choose({"File", "Open Folder"});
        ui.pick({workspace.folder()});
    }
    SECTION("a drop")
    {
        ui.drop({bitcode});
    }
    REQUIRE(ui.session.isOpen());
    CHECK(ui.draws("step"));
}

TEST_CASE("a profile added to what is open brings counts and keeps the view")
{
    Driver ui;
    const Shapes& shapes = Shapes::get();
    ui.open({shapes.bitcode});
    CHECK_THAT(ui.textOf(*ui.window.statusBar()), mentions("no profile"));
    ui.doubleClick(ui.hitOf("total"));
    CHECK(ui.rowsOf(u"Callers"_s) == Lines{"Callers", "main"});

    SECTION("by dialog")
    {
        ui.choose({"File", "Add Profile"});
        ui.pick({shapes.profile, shapes.program});
    }
    SECTION("by drop")
    {
        ui.drop({shapes.profile, shapes.program});
    }
    CHECK(ui.title().starts_with("total — "));
    CHECK(ui.rowsOf(u"Callers"_s) == Lines{"Callers", "main | 5 | measured"});
}

TEST_CASE("a failed open gives one message and leaves the view as it was")
{
    Driver ui;
    ui.openShapes();
    ui.doubleClick(ui.hitOf("total"));
    const auto picture = ui.canvas().picture();

    const Workspace workspace;
    const auto bad = GENERATE(as<std::string>(), "absent.bc", "empty.bc", "<b>cut.bc", "notes.txt");
    workspace.write("empty.bc", "");
    workspace.write("<b>cut.bc",
                    Shapes::get().workspace.read(Shapes::get().bitcode.filename().string()).substr(0, 400));
    workspace.write("notes.txt", "not a program\n");
    int messages = 0;
    QObject::connect(&ui.session, &Session::failed, [&messages] { ++messages; });

    if (GENERATE(true, false))
        ui.session.open({.sources = {{workspace / bad}}});
    else
        ui.session.add({workspace / bad});
    ui.settle();
    CHECK(messages == 1);
    CHECK_THAT(ui.textOf(ui.named(u"Error"_s)), mentions(bad));
    CHECK(ui.canvas().picture() == picture);
    CHECK(ui.session.canGoBack());

    ui.clickButton(u"Dismiss"_s);
    CHECK(!ui.named(u"Error"_s).isVisible());
}

TEST_CASE("an input that could not be used is named while the rest is shown")
{
    Driver ui;
    const Workspace workspace;
    const std::string whole = Shapes::get().workspace.read(Shapes::get().bitcode.filename().string());
    workspace.write("good.bc", whole);
    workspace.write("cut.bc", whole.substr(0, 400));
    ui.open({workspace.folder()});

    REQUIRE(ui.session.isOpen());
    CHECK_THAT(ui.textOf(ui.named(u"Warnings"_s)), mentions("incomplete") && mentions("cut.bc"));
    CHECK_THAT(ui.textOf(*ui.window.statusBar()), mentions("1 input missing"));
    ui.clickButton(u"Details"_s);
    CHECK_THAT(ui.window.findChild<QDialog*>()->findChild<QPlainTextEdit*>()->toPlainText().toStdString(),
               mentions("cut.bc") && mentions("good.bc"));
}

TEST_CASE("view options choose the first view, and a wrong name falls back to the opening view")
{
    Driver ui;
    const auto openAt = [&ui](const std::string& name) {
        ui.session.open({{{Shapes::get().bitcode}}, {.roots = {name}}});
        ui.settle();
    };
    openAt("Square::area");
    CHECK(ui.title().starts_with("geo::Square::area — "));
    openAt("totl");
    CHECK(ui.title().starts_with("main — "));
    CHECK_THAT(ui.textOf(ui.named(u"Error"_s)), mentions("totl"));
}

TEST_CASE("the newest open wins, and a cancelled one changes nothing")
{
    Driver ui;
    const Workspace workspace;
    const auto other = workspace.bitcode("other.c", "int other(void) { return 0; } int main(void) { return other(); }");
    ui.session.open({.sources = {{Shapes::get().bitcode}}});
    ui.open({other});
    CHECK(ui.draws("other"));

    const auto picture = ui.canvas().picture();
    ui.session.open({.sources = {{Shapes::get().bitcode}}});
    ui.choose({"File", "Stop"});
    ui.session.focusOn(ui.node("other"));
    ui.choose({"File", "Stop"});
    QTest::qWait(100);
    CHECK(ui.canvas().picture() == picture);
    CHECK(!ui.session.canGoBack());

    // The window closes with this still running.
    ui.session.open({.sources = {{Shapes::get().bitcode}}});
}

TEST_CASE("the view and the whole graph export in every format")
{
    Driver ui;
    const Workspace workspace;
    ui.openShapes();
    const auto exported = [&](const std::string& extent, const FormatInfo& format) {
        ui.choose({"File", "Export", extent, std::string(format.title)});
        const std::string name = extent + " as " + std::string(format.name);
        ui.pick({workspace / name});
        return workspace.read(name + std::string(format.extension));
    };
    for (const FormatInfo& format : exportFormats()) {
        INFO(format.name);
        const std::string view = exported("Current View", format);
        CHECK(!view.empty());
        if (format.format != Format::Png && format.format != Format::Pdf) {
            CHECK_THAT(view, mentions("total") && !mentions("unused()"));
            CHECK_THAT(exported("Whole Graph", format),
                       mentions(format.format == Format::Callgrind ? "std::" : "unused()"));
        }
    }
    CHECK_THAT(ui.textOf(*ui.window.statusBar()), mentions("Wrote"));

    ui.session.exportTo({.output = workspace / "absent" / "graph.svg"});
    ui.settle();
    CHECK_THAT(ui.textOf(ui.named(u"Error"_s)), mentions("graph.svg"));
}

TEST_CASE("what the user does while the inputs are read again is kept")
{
    Driver driver;
    driver.openShapes();
    const auto before = driver.session.scene().document;
    driver.session.reload();
    driver.session.focusOn(driver.node("geo::Square::area"));
    driver.settle();
    CHECK(driver.session.scene().document != before);
    CHECK(driver.session.focus() == driver.node("geo::Square::area"));
}

TEST_CASE("a reload keeps the history and the selection, but for the functions that are gone")
{
    Driver ui;
    const Workspace workspace;
    ui.open({workspace.bitcode("t.c", "void a() {} void gone() {} void b() { a(); } int main() { gone(); b(); }")});
    for (const char* name : {"a", "gone", "b", "main"}) {
        ui.session.focusOn(ui.node(name));
        ui.settle();
    }
    ui.session.goBack();
    ui.settle();
    ui.click(ui.hitOf("a"));

    workspace.bitcode("t.c", "void A() {} void a() {} void b() { a(); A(); } int main() { b(); }");
    ui.choose({"File", "Reload"});
    CHECK(ui.draws("A"));
    CHECK(ui.session.focus() == ui.node("b"));
    CHECK(ui.session.selection() == ui.node("a"));
    CHECK(ui.session.canGoForward());
    ui.session.goBack();
    ui.settle();
    CHECK(ui.session.focus() == ui.node("a"));
}

TEST_CASE("bitcode that arrives in an opened folder is read, and other files cause no reload")
{
    Driver ui;
    const Workspace workspace;
    const auto folder = workspace.bitcode("main.c", "void late(void); int main() { late(); }").parent_path();
    ui.open({folder});
    const auto before = ui.session.scene().document;
    workspace.write("notes.txt", "text");
    workspace.write("late.ll", "");
    QTest::qWait(1500);
    ui.settle();
    CHECK(ui.session.scene().document == before);

    std::ofstream(folder / "late.ll")
        << "declare void @deeper()\ndefine void @late() { call void @deeper() ret void }\n";
    waitUntil([&] { return ui.session.scene().document != before; });
    CHECK(ui.draws("deeper"));
}
