#include "Driver.h"
#include "app/gui/tabs/SourceText.h"
#include "core/support/Installation.h"

#include <QComboBox>
#include <QTest>
#include <QTextBlock>

namespace arcscope::test {
namespace {

using namespace Qt::StringLiterals;

Lines filledRows(const Driver& ui, const QString& list)
{
    waitUntil([&] { return !ui.rowsOf(list).empty(); });
    return ui.rowsOf(list);
}

TEST_CASE("a click on an edge shows its line, with the count of the call")
{
    Driver ui;
    ui.openShapes();
    const Picture& picture = *ui.canvas().picture();
    const auto edge =
        std::ranges::find(picture.edges, ui.node("total"), [](const PictureEdge& each) { return each.source.to; });
    REQUIRE(edge != picture.edges.end());
    Q_EMIT ui.canvas().edgeClicked(edge->source);
    const auto& text = ui.named<SourceText>(u"Source"_s);
    REQUIRE(text.isVisible());
    CHECK(text.textCursor().block().text().contains(u"total(shapes)"));
    CHECK(text.notes().at(text.line()).calls.toStdString() == "→ total ×5");
}

TEST_CASE("moved sources are located, and open in the user's editor")
{
    Driver ui;
    const Workspace built;
    const Workspace moved;
    const auto bitcode = built.bitcode("wanderer.c", "\nint main(void) { return 0; }");
    moved.write("wanderer.c", built.read("wanderer.c"));
    std::filesystem::remove(built / "wanderer.c");
    ui.open({bitcode});
    ui.press(u"Alt+2"_s);
    CHECK(ui.named<SourceText>(u"Source"_s).toPlainText().isEmpty());
    ui.choose({"Edit", "Locate Sources"});
    ui.pick({moved.folder()});
    CHECK(ui.named<SourceText>(u"Source"_s).line() == 2);

    qputenv("ARCSCOPE_EDITOR", "cp %f %f.%l");
    ui.choose({"Edit", "Open in Editor"});
    waitUntil([&] { return exists(moved / "wanderer.c.2"); });
}

TEST_CASE("the example has control flow and values")
{
    Driver ui;
    ui.open({installedData("example")});
    const NodeId trace = ui.node("render::Tracer::trace");
    ui.session.select(trace);
    ui.press(u"Alt+3"_s);
    const auto& flow = ui.named<Canvas>(u"Control flow"_s);
    waitUntil([&] { return flow.picture() != nullptr; });
    CHECK(flow.picture()->blocks.size() > 3);
    CHECK(flow.picture()->rows[flow.picture()->find(NodeId{}).row].count->value ==
          ui.session.counts().of(trace)->value);
    ui.press(u"Alt+4"_s);
    CHECK_THAT(filledRows(ui, u"Values"_s).front(), mentions("Tracer::trace") && mentions("="));
}

TEST_CASE("findings are listed, lead to their function, and say what they lack")
{
    Driver ui;
    ui.openShapes();
    ui.press(u"Alt+5"_s);
    CHECK_THAT(filledRows(ui, u"Findings"_s).front(), mentions("side") && mentions("30"));
    auto& kinds = ui.named<QComboBox>(u"Kind of finding"_s);
    kinds.setCurrentText(u"Unreachable code"_s);
    CHECK_THAT(filledRows(ui, u"Findings"_s).front(), mentions("unused"));
    ui.named<FunctionList>(u"Findings"_s).selectRow(0);
    QTest::keyClick(&ui.named<FunctionList>(u"Findings"_s), Qt::Key_Return);
    ui.settle();
    CHECK(ui.title().starts_with("geo::Square::unused"));
    kinds.setCurrentText(u"Changes since the baseline"_s);
    waitUntil([&] { return Driver::textOf(*kinds.parentWidget()).find("--baseline") != std::string::npos; });
}

} // namespace
} // namespace arcscope::test
