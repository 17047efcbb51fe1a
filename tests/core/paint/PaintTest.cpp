#include "core/paint/Images.h"
#include "core/paint/Type.h"
#include "core/support/Error.h"
#include "tests/core/paint/Scene.h"
#include "tests/support/Catch.h"

#include <QImage>
#include <QXmlStreamReader>

#include <algorithm>
#include <random>
#include <set>

namespace arcscope::test {
namespace {

std::string bytesOf(decltype(&writeSvg) write, const Picture& picture, const Theme& theme = Theme::light())
{
    std::string bytes;
    write(picture, [&](std::string_view piece) { bytes += piece; }, theme);
    return bytes;
}

/// What an XML parser finds in the picture's SVG.
struct Svg {
    explicit Svg(const Picture& picture)
    {
        QXmlStreamReader reader(QByteArray::fromStdString(bytesOf(writeSvg, picture)));
        while (!reader.atEnd()) {
            if (reader.readNext() != QXmlStreamReader::StartElement)
                continue;
            const std::string element = reader.name().toString().toStdString();
            elements.insert(element);
            if (element == "g")
                ids.push_back(reader.attributes().value(QStringLiteral("id")).toString().toStdString());
            if (element == "path")
                dashes.insert(reader.attributes().value(QStringLiteral("stroke-dasharray")).toString().toStdString());
            if (element == "text" || element == "title")
                (element == "text" ? texts : titles).push_back(reader.readElementText().toStdString());
        }
        REQUIRE_FALSE(reader.hasError());
    }

    bool shows(std::string_view text) const { return std::ranges::find(texts, text) != texts.end(); }

    std::set<std::string> elements;
    std::set<std::string> dashes;
    Lines ids;
    Lines texts;
    Lines titles;
};

const PictureEdge& edgeBetween(const Picture& picture, NodeId from, NodeId to)
{
    const auto found = std::ranges::find_if(
        picture.edges, [&](const PictureEdge& edge) { return edge.source.from == from && edge.source.to == to; });
    REQUIRE(found != picture.edges.end());
    return *found;
}

std::string randomSketch(unsigned seed)
{
    std::mt19937 random(seed);
    const auto name = [&] {
        const auto function = random() % 24;
        return fmt::format("C{}::f{}", function % 9, function);
    };
    std::set<std::string> calls;
    while (calls.size() < 30) {
        const std::string caller = name();
        calls.insert(caller + " -> " + name());
    }
    std::string sketch;
    for (const std::string& call : calls)
        sketch += fmt::format("{} x{};", call, random() % 5000);
    return sketch;
}

bool touches(const Rect& row, Point end)
{
    return std::abs(end.y - row.centre().y) < row.height / 2 &&
           std::min(std::abs(end.x - row.x), std::abs(end.x - row.right())) < 0.5;
}

} // namespace

TEST_CASE("a block with very many rows is drawn in pieces, and folds as one")
{
    std::string sketch = "main -> Big::f0";
    for (int member = 1; member < 450; ++member)
        sketch += fmt::format("; Big::f{} -> Big::f{}", member - 1, member);
    Scene scene(sketch);
    const Picture picture = scene.picture();
    CHECK(picture.rows.size() == 451);
    CHECK(picture.edges.size() == 450);
    CHECK(Svg(picture).shows("3 of 3"));

    scene.blockOf("Big::f0").folded = true;
    CHECK(scene.picture().blocks.size() == 2);
}

TEST_CASE("rows lie in their blocks, edges end on their rows, and labels cover nothing")
{
    const Picture picture = Scene(randomSketch(GENERATE(1U, 2U, 3U, 4U))).picture();
    for (const PictureRow& row : picture.rows) {
        const Rect& block = picture.blocks[row.block].rect;
        CHECK(block.grown(0.01).contains({row.rect.right(), row.rect.bottom()}));
        CHECK(widthOf(row.label + shortCount(*row.count), Face::Row) < row.rect.width);
        CHECK(picture.hitAt(row.rect.centre()) == picture.find(row.node));
    }
    std::vector<Rect> taken;
    for (const PictureBlock& block : picture.blocks)
        taken.push_back(block.rect);
    for (const PictureEdge& edge : picture.edges) {
        CHECK(touches(picture.rows[*edge.fromRow].rect, edge.curve.front()));
        CHECK(touches(picture.rows[*edge.toRow].rect, edge.curve.back()));
        if (!edge.labelRect)
            continue;
        CHECK(std::ranges::none_of(taken, [&](const Rect& other) { return other.intersects(*edge.labelRect); }));
        taken.push_back(*edge.labelRect);
    }
    CHECK(taken.size() > picture.blocks.size() + picture.edges.size() / 3);
}

TEST_CASE("rows and edges show their counts")
{
    const Svg svg(Scene(shapes).picture());
    for (const char* text : {"Square", "area()", "35", "35×", "16×", "50×", "↻2×", "Showing everything"})
        CHECK(svg.shows(text));
    CHECK_FALSE(svg.shows("0×"));
}

TEST_CASE("a point finds a header, a more line, an edge or nothing")
{
    Scene scene("main -> A::f x2");
    scene.blockOf("A::f").moreRows = 3;
    const Picture picture = scene.picture();
    const Hit header = picture.find(scene.node("A::f"));
    CHECK(picture.hitAt(picture.rectOf(header).centre()) == header);
    const Hit more = picture.hitAt(picture.blocks[header.block].more->centre());
    CHECK(picture.describe(more) == "Show 3 more functions");

    const Point tip = picture.edges.front().curve.back();
    CHECK(picture.describe(picture.hitAt({tip.x - 5, tip.y + 2})) == "main()\ncalls\nA::f()\n2 calls (measured)");
    CHECK(picture.hitAt({-50, -50}) == Hit{});
    CHECK(picture.within({-100, -100, 50, 50}).blocks.empty());
}

TEST_CASE("each style of edge has dashes of its own and a place in the legend")
{
    Scene scene(shapes);
    CHECK_FALSE(Svg(scene.picture()).shows("through hidden code"));

    scene.edge("main", "initial").edge.reset();
    scene.edge("main", "total").edge.reset();
    scene.edge("main", "total").throughHidden = true;
    for (ViewEdge& edge : scene.view.edges)
        edge.count.reset();
    const Svg svg(scene.picture());
    CHECK(svg.dashes.size() >= 5);
    for (const char* text : {"calls", "implements", "overrides", "through hidden code", "seen only at run time"})
        CHECK(svg.shows(text));
}

TEST_CASE("unknown is not 0, and an estimate is marked")
{
    Scene scene("main -> f x40; main -> g x7; main -> h");
    scene.program.counts.nodes[scene.node("f")]->basis = Basis::Estimated;
    scene.program.counts.nodes[scene.node("g")].reset();
    const Picture picture = scene.picture();
    const Svg svg(picture);
    CHECK(svg.shows("~40"));
    CHECK(std::ranges::count(svg.texts, "0") == 1);
    CHECK_THAT(picture.describe(picture.find(scene.node("g"))), mentions("Count unknown"));
    CHECK_THAT(picture.describe(picture.find(scene.node("h"))), mentions("Never ran"));

    const Svg unprofiled(Scene("main -> f").picture());
    CHECK_FALSE(unprofiled.shows("0"));
    CHECK_FALSE(unprofiled.shows("never ran"));
}

TEST_CASE("large counts are shortened to three digits")
{
    CHECK(shortCount({999'999}) == "999,999");
    CHECK(shortCount({1'234'567}) == "1.23M");
    CHECK(shortCount({999'999'999, Basis::Estimated}) == "~1.00G");
    CHECK(shortCount({UINT64_MAX}) == "18.4E");
}

TEST_CASE("folding a block adds up the edges into it and drops those within it")
{
    Scene scene("main -> A::f x2; main -> A::g x3; A::f -> A::g x9");
    scene.blockOf("A::f").folded = true;
    const Picture picture = scene.picture();
    REQUIRE(picture.edges.size() == 1);
    CHECK(picture.edges.front().label == "5×");
    CHECK(picture.find(scene.node("A::g")).part == Hit::Part::Header);

    scene.edge("main", "A::g").count.reset();
    CHECK(scene.picture().edges.front().label == "~2×");
}

TEST_CASE("hot edges lie above cold ones")
{
    const Scene scene(shapes);
    const Picture picture = scene.picture();
    CHECK(&edgeBetween(picture, scene.node("main"), scene.node("Log::fail")) == &picture.edges.front());
    CHECK(&edgeBetween(picture, scene.node("total"), scene.node("Shape::area")) == &picture.edges.back());
}

TEST_CASE("heat changes lightness in one direction, and text stands out on it")
{
    const Theme& theme = GENERATE(Theme::light(), Theme::dark());
    const auto contrast = [&](double heat) {
        return std::abs(qGray(static_cast<QRgb>(theme.heat(heat))) - qGray(static_cast<QRgb>(theme.text)));
    };
    for (int step = 0; step < 10; ++step)
        CHECK(contrast(step / 10.0) > contrast((step + 1) / 10.0));
    CHECK(contrast(1) > 125);
}

TEST_CASE("names stay text in the SVG: short where drawn and whole in titles")
{
    Scene scene("main -> f");
    const std::string name = "f<\"&</text><script>é日本" + std::string(20'000, 'x') + ">()";
    scene.program.graph.nodes[scene.node("f")].qualifiedName = name;
    const Picture picture = scene.picture();
    const Svg svg(picture);
    CHECK(svg.elements == std::set<std::string>{"svg", "title", "rect", "g", "path", "polygon", "text"});
    CHECK(std::ranges::any_of(svg.titles, [&](const std::string& title) { return title.starts_with(name); }));
    CHECK(picture.bounds.width < 600);
}

TEST_CASE("the SVG has a group for each block and function, and the same bytes each time")
{
    const Scene scene(shapes);
    const Svg svg(scene.picture());
    const auto groups = [&](std::string_view prefix) {
        return static_cast<std::size_t>(
            std::ranges::count_if(svg.ids, [&](auto& id) { return id.starts_with(prefix); }));
    };
    CHECK(groups("block-") == scene.blocks.blocks.size());
    CHECK(groups("function-") == scene.program.graph.nodes.size());
    CHECK(std::set(svg.ids.begin(), svg.ids.end()).size() == svg.ids.size());
    CHECK(bytesOf(writeSvg, scene.picture()) == bytesOf(writeSvg, scene.picture()));
}

TEST_CASE("a picture of an incomplete program says so")
{
    Scene scene("main -> f");
    scene.program.missing = {{"a.bc", "cut short"}, {"b.bc", "cut short"}};
    CHECK(Svg(scene.picture()).shows("Incomplete: 2 files missing (a.bc, b.bc)"));
}

TEST_CASE("PNG and PDF are written, for an empty view too")
{
    Scene scene(shapes);
    const Picture picture = scene.picture();
    const QImage image = QImage::fromData(QByteArray::fromStdString(bytesOf(writePng, picture, Theme::dark())));
    CHECK(image.width() > 2 * picture.bounds.width);
    CHECK((image.pixel(1, 1) & RGB_MASK) == static_cast<QRgb>(Theme::dark().background));
    CHECK(bytesOf(writePdf, picture).starts_with("%PDF"));
    CHECK(bytesOf(writePdf, picture).find("CreationDate") == std::string::npos);

    scene.view = {};
    for (const auto write : {writeSvg, writePng, writePdf})
        CHECK_FALSE(bytesOf(write, scene.picture()).empty());
}

TEST_CASE("a picture too large for a PNG is refused with a way out")
{
    Picture picture = Scene("main -> f").picture();
    picture.bounds.height = 1e6;
    CHECK_THROWS_WITH(bytesOf(writePng, picture), mentions("SVG or PDF"));
}

TEST_CASE("a failure to write reaches the caller")
{
    const Picture picture = Scene(shapes).picture();
    for (const auto write : {writeSvg, writePng, writePdf})
        CHECK_THROWS_WITH(
            write(picture, [](std::string_view) { throw Error("disk full"); }, Theme::light()), "disk full");
}

TEST_CASE("making a picture can be cancelled")
{
    const Scene scene(shapes);
    std::stop_source source;
    source.request_stop();
    CHECK_THROWS_AS(makePicture(scene.program, {}, scene.blocks, scene.view, {}, {source.get_token()}), Cancelled);
}

} // namespace arcscope::test
