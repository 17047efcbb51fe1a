#include "app/gui/canvas/Canvas.h"
#include "tests/core/paint/Scene.h"
#include "tests/support/Catch.h"

#include <QApplication>
#include <QTest>
#include <QTextDocument>
#include <QToolTip>
#include <fmt/core.h>

namespace arcscope::test {
namespace {

struct WithApplication {
    WithApplication()
    {
        static std::array<std::string, 3> words{"canvas_test", "-platform", "offscreen"};
        static std::array arguments{words[0].data(), words[1].data(), words[2].data()};
        static int count = arguments.size();
        [[maybe_unused]] static const auto* application = new QApplication(count, arguments.data());
    }
};

/// A canvas on the screen, and a log of what it asks for.
struct Shown : WithApplication {
    explicit Shown(std::string_view sketch = shapes) : scene(sketch)
    {
        const auto name = [this](std::optional<NodeId> node) {
            return node ? scene.program.graph.nodes[*node].qualifiedName : "nothing";
        };
        const auto title = [this](std::optional<BlockId> block) {
            return block ? scene.blocks.blocks[*block].title : "nothing";
        };
        QObject::connect(&canvas, &Canvas::selected, [=, this](auto node) { log.push_back("select " + name(node)); });
        QObject::connect(&canvas, &Canvas::refocusRequested,
                         [=, this](NodeId node) { log.push_back("focus " + name(node)); });
        QObject::connect(&canvas, &Canvas::foldToggled,
                         [=, this](BlockId block) { log.push_back("fold " + title(block)); });
        QObject::connect(&canvas, &Canvas::moreRequested,
                         [=, this](BlockId block) { log.push_back("more " + title(block)); });
        QObject::connect(&canvas, &Canvas::edgeClicked,
                         [=, this](const ViewEdge& edge) { log.push_back("edge to " + name(edge.to)); });
        QObject::connect(&canvas, &Canvas::menuRequested,
                         [=, this](std::optional<NodeId> node, std::optional<BlockId> block) {
                             log.push_back("menu " + name(node) + " in " + title(block));
                         });
        canvas.resize(1100, 600);
        canvas.show();
        REQUIRE(QTest::qWaitForWindowExposed(&canvas));
        redraw(Canvas::Placement::Fit);
    }

    void redraw(Canvas::Placement placement)
    {
        canvas.setPicture(std::make_shared<Picture>(scene.picture()), placement);
    }
    const Picture& picture() const { return *canvas.picture(); }
    QPoint at(std::string_view function) const { return canvas.positionOf(picture().find(scene.node(function))); }
    const PictureBlock& blockOf(std::string_view function) const
    {
        return picture().blocks[picture().find(scene.node(function)).block];
    }
    QPoint at(const Rect& rect) const { return canvas.toWidget(rect.centre()).toPoint(); }
    void click(QPoint position) { QTest::mouseClick(&canvas, Qt::LeftButton, {}, position); }

    void wheel(QPoint position, Qt::KeyboardModifiers modifiers)
    {
        QWheelEvent event(position, canvas.mapToGlobal(position), {}, {0, 120}, {}, modifiers, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&canvas, &event);
    }

    int pixelsOf(Colour colour)
    {
        const QImage image = canvas.grab().toImage().convertToFormat(QImage::Format_RGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        return static_cast<int>(
            std::count(pixels, pixels + image.width() * image.height(), static_cast<QRgb>(colour) | ~RGB_MASK));
    }

    Scene scene;
    Canvas canvas;
    Lines log;
};

/// Far taller than the canvas, and too much to draw at once.
std::string largeSketch()
{
    std::string sketch;
    for (int i = 0; i < 250; ++i)
        sketch += fmt::format("main -> C{}::f{} x{};", i % 2, i, i + 1);
    return sketch;
}

bool near(QPoint left, QPoint right)
{
    return (left - right).manhattanLength() <= 2;
}

} // namespace

TEST_CASE("clicks select, refocus, fold, ask for more and pick an edge")
{
    Shown shown;
    shown.scene.blockOf("Circle::area").moreRows = 2;
    shown.redraw(Canvas::Placement::Fit);

    shown.click(shown.at("total"));
    CHECK(shown.canvas.selection() == shown.scene.node("total"));
    QTest::mouseDClick(&shown.canvas, Qt::LeftButton, {}, shown.at("total"));
    shown.click(shown.at(shown.blockOf("Square::area").header));
    shown.click(shown.at(*shown.blockOf("Circle::area").more));
    const Rect circle = shown.picture().rectOf(shown.picture().find(shown.scene.node("Circle::area")));
    shown.click(shown.canvas.toWidget({circle.x - 6, circle.centre().y}).toPoint());
    shown.click({2, 2});
    CHECK(shown.log == Lines{"select total()", "focus total()", "fold Square", "more Circle", "edge to Circle::area()",
                             "select nothing"});
}

TEST_CASE("a drag pans and selects nothing")
{
    Shown shown;
    const QPoint start = shown.at("total");
    QTest::mousePress(&shown.canvas, Qt::LeftButton, {}, start);
    QTest::mouseMove(&shown.canvas, start + QPoint(40, 25));
    QTest::mouseRelease(&shown.canvas, Qt::LeftButton, {}, start + QPoint(40, 25));
    CHECK(near(shown.at("total"), start + QPoint(40, 25)));
    CHECK(shown.log.empty());
}

TEST_CASE("the wheel and the keys pan, but never lose the picture")
{
    Shown shown;
    const QPoint start = shown.at("main");
    shown.wheel(start, {});
    CHECK(shown.at("main").y() > start.y());
    QTest::keyClick(&shown.canvas, Qt::Key_Down);
    CHECK(near(shown.at("main"), start));

    for (int i = 0; i < 100; ++i)
        QTest::keyClick(&shown.canvas, Qt::Key_Left);
    CHECK(shown.canvas.toWidget({0, 0}).x() < shown.canvas.width());
    QTest::keyClick(&shown.canvas, Qt::Key_0);
    CHECK(near(shown.at("main"), start));
}

TEST_CASE("zooming keeps what is under the cursor there")
{
    Shown shown;
    const QPoint cursor = shown.at("Square::area");
    const double before = shown.canvas.zoom();
    shown.wheel(cursor, Qt::ControlModifier);
    CHECK(shown.canvas.zoom() > before);
    CHECK(near(shown.at("Square::area"), cursor));
}

TEST_CASE("the keyboard follows hot edges, folds and refocuses")
{
    Shown shown;
    shown.canvas.setSelection(shown.scene.node("total"));
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down})
        QTest::keyClick(&shown.canvas, key, Qt::ControlModifier);
    for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Return, Qt::Key_Escape})
        QTest::keyClick(&shown.canvas, key);
    CHECK(shown.log == Lines{"select Shape::area()", "select Square::area()", "select Square::label()", "fold Square",
                             "focus Square::label()", "select nothing"});
}

TEST_CASE("hovering lights a function's edges until the mouse leaves")
{
    Shown shown;
    const Colour accent = shown.canvas.theme().accent;
    const int resting = shown.pixelsOf(accent);
    QTest::mouseMove(shown.canvas.windowHandle(), shown.at("total"));
    CHECK(shown.pixelsOf(accent) > resting + 50);
    QTest::mouseMove(shown.canvas.windowHandle(), {2, 2});
    CHECK(shown.pixelsOf(accent) == resting);
}

TEST_CASE("a tooltip shows the whole name, and markup in it as text")
{
    Shown shown("main -> f");
    const NodeId node = shown.scene.node("f");
    shown.scene.program.graph.nodes[node].qualifiedName = "<b>f</b><img src=x>&amp;";
    shown.redraw(Canvas::Placement::Fit);
    const QPoint position = shown.canvas.positionOf(shown.picture().find(node));
    QHelpEvent event(QEvent::ToolTip, position, shown.canvas.mapToGlobal(position));
    QApplication::sendEvent(&shown.canvas, &event);

    QTextDocument rendered;
    rendered.setHtml(QToolTip::text());
    CHECK_THAT(rendered.toPlainText().toStdString(), mentions("<b>f</b><img src=x>&amp;"));
}

TEST_CASE("the context menu names what is under the mouse")
{
    Shown shown;
    for (const QPoint position :
         {shown.at("Square::area"), shown.at(shown.blockOf("Circle::area").header), QPoint(2, 2)}) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, position, shown.canvas.mapToGlobal(position));
        QApplication::sendEvent(&shown.canvas, &event);
    }
    CHECK(shown.log == Lines{"menu Square::area() in Square", "menu nothing in Circle", "menu nothing in nothing"});
}

TEST_CASE("a block that is folded stays where it is")
{
    Shown shown;
    const auto corner = [&] {
        const Rect& rect = shown.blockOf("Square::area").rect;
        return shown.canvas.toWidget({rect.x, rect.y}).toPoint();
    };
    const QPoint before = corner();
    shown.click(shown.at(shown.blockOf("Square::area").header));
    shown.scene.blockOf("Square::area").folded = true;
    shown.scene.blockOf("main").folded = true;
    shown.redraw(Canvas::Placement::Keep);
    CHECK(near(corner(), before));
}

TEST_CASE("a large picture opens readable on its root, and is drawn in the background")
{
    Shown shown(largeSketch());
    CHECK(shown.canvas.zoom() > 0.6);
    CHECK(shown.canvas.rect().contains(shown.at("main")));
    const auto drawn = [&] { return shown.pixelsOf(shown.canvas.theme().header) > 100; };
    CHECK(QTest::qWaitFor(drawn));

    shown.canvas.setTheme(Theme::dark());
    CHECK(QTest::qWaitFor(drawn));

    shown.canvas.fit();
    CHECK(shown.canvas.zoom() < 0.3);
    CHECK(shown.canvas.reveal(shown.scene.node("C1::f249")));
    CHECK(shown.canvas.zoom() > 0.6);
    CHECK(shown.canvas.rect().contains(shown.at("C1::f249")));
    CHECK_FALSE(shown.canvas.reveal(NodeId{9999}));
}

TEST_CASE("a click on the minimap goes there")
{
    Shown shown(largeSketch());
    const QPoint bottomOfMap(shown.canvas.width() - 50, shown.canvas.height() - 20);
    shown.click(bottomOfMap);
    CHECK(shown.canvas.toPicture(shown.canvas.rect().center()).y > 0.9 * shown.picture().bounds.bottom());
    CHECK(shown.log.empty());
}

TEST_CASE("an empty canvas takes any input")
{
    Shown shown;
    shown.canvas.setSelection(shown.scene.node("main"));
    shown.canvas.setPicture(nullptr);
    shown.click({50, 50});
    shown.wheel({50, 50}, Qt::ControlModifier);
    QTest::keyClick(&shown.canvas, Qt::Key_Space);
    shown.canvas.fit();
    shown.canvas.zoomIn();
    CHECK(shown.pixelsOf(shown.canvas.theme().background) == shown.canvas.width() * shown.canvas.height());
    CHECK(shown.log.empty());
}

} // namespace arcscope::test
