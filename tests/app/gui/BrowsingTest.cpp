#include "Driver.h"

#include "app/gui/widgets/PlainText.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTextDocument>
#include <QToolButton>

using namespace arcscope;
using namespace arcscope::test;

TEST_CASE("a click selects a function and lists its callers and callees with counts")
{
    Driver ui;
    ui.openShapes();
    ui.click(ui.hitOf("total"));
    CHECK(ui.title().starts_with("main — "));
    CHECK(ui.named<FunctionList>(u"Functions"_s).currentNode() == ui.node("total"));
    CHECK(ui.rowsOf(u"Callers"_s) == Lines{"Callers", "main | 5 | measured"});
    const Lines callees = ui.rowsOf(u"Callees"_s);
    REQUIRE(callees.size() == 5);
    CHECK(callees[1].starts_with("geo::Shape::area | 20 | "));
    CHECK(callees[2] == "geo::Square::area | 15 | 75 %");
    CHECK(callees[3] == "geo::Circle::area | 5 | 25 %");
    CHECK(callees[4] == "2 hidden in the standard library | show");

    ui.click(ui.hitOf("geo::Shape::area"));
    const Lines fillers = ui.rowsOf(u"Callees"_s);
    REQUIRE(fillers.size() == 3);
    CHECK(fillers[0] == "Implemented by");
    CHECK(fillers[1].starts_with("geo::Square::area | 15"));

    ui.clickRow(u"Functions"_s, u"geo::Circle::area"_s);
    CHECK(ui.canvas().selection() == ui.node("geo::Circle::area"));
    CHECK(ui.rowsOf(u"Callers"_s)[1] == "total | 5 | measured");
    ui.press(u"Ctrl+C"_s);
    CHECK(QApplication::clipboard()->text().toStdString() == "geo::Circle::area() const");
}

TEST_CASE("a double click refocuses, and back and forward retrace the steps")
{
    Driver ui;
    ui.openShapes();
    CHECK(!ui.named(u"Back"_s).isEnabled());
    ui.doubleClick(ui.hitOf("total"));
    CHECK(ui.title().starts_with("total — "));
    ui.doubleClickRow(u"Callees"_s, u"geo::Square::area"_s);
    CHECK(ui.title().starts_with("geo::Square::area — "));

    ui.press(u"Alt+Left"_s);
    CHECK(ui.title().starts_with("total — "));
    CHECK(ui.session.selection() == ui.node("total"));
    ui.clickButton(u"←"_s);
    CHECK(ui.title().starts_with("main — "));
    ui.press(u"Alt+Right"_s);
    CHECK(ui.title().starts_with("total — "));

    ui.doubleClickRow(u"Functions"_s, u"geo::Square::unused"_s);
    CHECK(ui.title().starts_with("geo::Square::unused — "));
    CHECK(!ui.named(u"Forward"_s).isEnabled());
    ui.press(u"Alt+Home"_s);
    CHECK(ui.title().starts_with("main — "));
}

TEST_CASE("blocks fold, unfold and show all their members")
{
    Driver ui;
    ui.openShapes();
    const auto partOfSquare = [&ui](Hit::Part part) { return Hit{part, ui.hitOf("geo::Square::area").block}; };
    ui.click(partOfSquare(Hit::Part::Header));
    CHECK(!ui.draws("geo::Square::area"));
    ui.choose({"Graph", "Unfold All"});
    CHECK(ui.draws("geo::Square::area"));

    REQUIRE(!ui.draws("geo::Square::unused"));
    ui.click(partOfSquare(Hit::Part::More));
    CHECK(ui.draws("geo::Square::unused"));

    ui.click(ui.hitOf("total"));
    ui.press(u"Ctrl+."_s);
    CHECK(!ui.draws("total"));
    ui.choose({"Graph", "Fold All"});
    CHECK(ui.canvas().picture()->rows.empty());
    CHECK(!ui.session.canGoBack());
}

TEST_CASE("Ctrl+K finds a function from the keyboard")
{
    Driver ui;
    ui.openShapes();
    ui.press(u"Ctrl+K"_s);
    ui.type(u"qqq"_s);
    CHECK(ui.rowsOf(u"Matches"_s) == Lines{"No function matches"});
    ui.press(u"Return"_s);
    ui.press(u"Esc"_s);
    CHECK(!ui.named(u"Matches"_s).isVisible());
    CHECK(ui.title().starts_with("main — "));

    ui.press(u"Ctrl+K"_s);
    ui.type(u"geo area"_s);
    const std::string second = ui.rowsOf(u"Matches"_s).at(1);
    ui.press(u"Down"_s);
    ui.press(u"Return"_s);
    CHECK(ui.title().starts_with(second.substr(0, second.find(" | ")) + " — "));
    CHECK(ui.canvas().hasFocus());

    ui.press(u"Ctrl+K"_s);
    ui.type(u"side"_s);
    ui.clickRow(u"Matches"_s, u"geo::Square::side"_s);
    CHECK(ui.title().starts_with("geo::Square::side — "));
}

TEST_CASE("the function table sorts by a click on its header, and keeps its selection")
{
    Driver ui;
    ui.openShapes();
    CHECK(ui.rowsOf(u"Functions"_s).front() == "geo::Square::side | 30");
    ui.clickRow(u"Functions"_s, u"total"_s);

    const auto& table = ui.named<FunctionList>(u"Functions"_s);
    QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {}, {30, 8});
    CHECK(ui.rowsOf(u"Functions"_s).back() == "total | 5");
    CHECK(table.currentNode() == ui.node("total"));
}

TEST_CASE("the toolbar's menus set depth, grouping and the standard library")
{
    Driver ui;
    ui.openShapes();
    ui.choose({"Graph", "Depth of Callees", "1"});
    CHECK(ui.draws("total"));
    CHECK(!ui.draws("geo::Square::side"));
    CHECK(ui.named<QToolButton>(u"Depth of Callees"_s).text().startsWith(u"Callees: 1"));

    ui.choose({"Graph", "Group By", "File"});
    CHECK(ui.canvas().picture()->blocks.size() == 1);

    ui.doubleClick(ui.hitOf("total"));
    const std::size_t listed = ui.rowsOf(u"Functions"_s).size();
    const std::size_t drawn = ui.canvas().picture()->rows.size();
    ui.clickRow(u"Callees"_s, u"2 hidden in the standard library"_s);
    CHECK(ui.rowsOf(u"Functions"_s).size() > listed);
    CHECK(ui.canvas().picture()->rows.size() > drawn);
    ui.choose({"Graph", "Standard Library", "Hidden"});
    CHECK(ui.rowsOf(u"Functions"_s).size() == listed);
}

TEST_CASE("a name that looks like markup stays text")
{
    Driver ui;
    ui.openShapes();
    ui.clickRow(u"Functions"_s, u"markup"_s);
    CHECK_THAT(ui.textOf(ui.window), mentions("markup<b>()"));
    for (const QLabel* label : ui.window.findChildren<QLabel*>())
        CHECK((label->textFormat() == Qt::PlainText || label->text().isEmpty()));

    QTextDocument toolTip;
    toolTip.setHtml(ui.named<FunctionList>(u"Functions"_s).currentIndex().data(Qt::ToolTipRole).toString());
    CHECK_THAT(toolTip.toPlainText().toStdString(), mentions("markup<b>()"));
}

TEST_CASE("no two actions share a shortcut, and every control has a name")
{
    Driver ui;
    std::set<QKeySequence> taken;
    for (const QAction* action : ui.window.findChildren<QAction*>()) {
        for (const QKeySequence& keys : action->shortcuts()) {
            INFO(keys.toString().toStdString());
            CHECK((keys.isEmpty() || taken.insert(keys).second));
        }
    }
    for (const QWidget* widget : ui.window.findChildren<QWidget*>()) {
        if (widget->inherits("QTableView") || widget->inherits("QLineEdit") || widget->inherits("QProgressBar"))
            CHECK(!widget->accessibleName().isEmpty());
    }
}
