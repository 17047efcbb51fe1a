#include "core/export/Export.h"

#include "core/support/Error.h"
#include "core/support/Files.h"
#include "core/support/Text.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Workspace.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cstdlib>

namespace arcscope::test {
namespace {

namespace fs = std::filesystem;

Program shapes()
{
    return programOf("main -> Report::add x3; Report::add ~> Shape::area x3; Shape::area => Square::area x3;"
                     "Shape::area => Circle::area; Square::area :> Tile::area; main -> log x2; log -> log x1");
}

/// Every field of the model has a value that is not its default.
Program detailedShapes()
{
    Program program = shapes();
    Graph& graph = program.graph;
    const NodeId square = nodeNamed(graph, "Square::area");
    const NodeId log = nodeNamed(graph, "log");
    graph.scopes[*graph.nodes[square].scope].bases = {*graph.nodes[nodeNamed(graph, "Shape::area")].scope};
    graph.nodes[log].native = graph.nodes[log].library = true;
    graph.nodes[log].position.reset();
    Edge& call = graph.edges[graph.edgesFrom(nodeNamed(graph, "Report::add")).front()];
    call.targets = {square};
    call.sites = {{Position{{}, 12}, Resolution::DebugType, true}, {std::nullopt, Resolution::Signature}};

    Counts& counts = program.counts;
    counts.nodes[log] = Count{3, Basis::Estimated};
    counts.nodes[nodeNamed(graph, "Circle::area")].reset();
    counts.stale = {nodeNamed(graph, "Circle::area")};
    counts.selfTimes.resize(graph.nodes.size());
    counts.inclusiveTimes.resize(graph.nodes.size());
    counts.selfTimes[square] = Time{0.25};
    counts.inclusiveTimes[square] = Time{0.5, Basis::Estimated};
    counts.arcs.insert(counts.arcs.begin(), Arc{std::nullopt, nodeNamed(graph, "main"), Count{1}});
    counts.arcs.insert(counts.arcs.end() - 1, Arc{log, square, Count{7}, false});
    program.runs.push_back(program.runs.front());
    program.missing = {{"broken.bc", "broken.bc: is cut short. Build it again."}};
    program.warnings = {"a warning"};
    return program;
}

/// Writes a program's exports, and reads them back with other tools.
struct Exports {
    std::string write(const std::string& name, const std::optional<ViewOptions>& view = {},
                      std::optional<Format> format = {}) const
    {
        exportGraph(program, {workspace / name, format.value_or(*formatOf(name)), view});
        return workspace.read(name);
    }

    QJsonDocument json(const std::optional<ViewOptions>& view = {}) const
    {
        auto document = QJsonDocument::fromJson(QByteArray::fromStdString(write("g.json", view)));
        REQUIRE(document.isObject());
        return document;
    }

    std::string xpath(const std::string& name, const std::string& query) const
    {
        std::string result = workspace.run({"xmllint", "--xpath", query, name});
        return result.ends_with('\n') ? result.substr(0, result.size() - 1) : result;
    }

    std::string gvpr(const std::string& script) const { return workspace.run({"gvpr", script, "g.dot"}); }

    Program program;
    Workspace workspace;
};

std::string textOf(const QJsonValue& value)
{
    return value.toString().toStdString();
}

TEST_CASE("a file's extension chooses its format")
{
    CHECK(formatOf("a.b/calls.XML") == Format::Igv);
    CHECK(formatOf("calls.graphml") == Format::GraphMl);
    CHECK_FALSE(formatOf("json"));
    CHECK_FALSE(formatOf("calls.txt"));
}

// Set ARCSCOPE_UPDATE_SAMPLES to write the samples afresh.
TEST_CASE("each data format matches its sample")
{
    const std::string name = GENERATE("shapes-v1.json", "shapes.graphml", "shapes.xml");
    const std::string written = Exports{detailedShapes()}.write(name);
    const fs::path sample = testFile("core/export/data") / name;
    if (std::getenv("ARCSCOPE_UPDATE_SAMPLES"))
        writeFile(sample, written);
    CHECK(written == FileContent(sample).bytes());
}

TEST_CASE("with no profile a count is unknown, and never 0")
{
    const Exports exports{programOf("main -> A::f")};
    const auto json = exports.json();
    CHECK(json[u"nodes"][0][u"count"].isNull());
    CHECK(json[u"edges"][0][u"count"].isNull());
    CHECK_THAT(exports.write("g.graphml"), !mentions(R"(<data key="n.count")"));
    CHECK_THAT(exports.write("g.xml"), !mentions("count"));
    CHECK_THAT(exports.write("g.dot"), !mentions("count"));
}

TEST_CASE("Graphviz reads the clusters, nodes, edges and counts of DOT")
{
    const Exports exports{detailedShapes()};
    exports.write("g.dot");
    CHECK(exports.gvpr(R"(BEG_G { printf("%d %d", nNodes($), nEdges($)); })") == "7 8");
    CHECK(exports.gvpr(R"(N [qualifiedName == "Square::area*"] { printf("%s", count); })") == "3");
    CHECK(exports.gvpr(R"(E [unexplained == "true"] { printf("%s %s", tail.qualifiedName, count); })") == "log() 7");
    CHECK(exports.gvpr(R"(BEG_G { graph_t g = isSubg($, "cluster_1"); printf("%s %d", g.label, nNodes(g)); })") ==
          "Report 1");
    CHECK_THAT(exports.workspace.run({"dot", "-Tsvg", "g.dot"}), mentions("broken.bc"));
}

TEST_CASE("DOT joins the edges of many clusters to the nodes within them")
{
    std::string sketch;
    for (int i = 0; i < 300; ++i)
        sketch += fmt::format("C{}::f{} -> C{}::f{};", i % 7, i, (i + 1) % 7, i + 1);
    const Exports exports{programOf(sketch)};
    exports.write("g.dot");
    CHECK(exports.gvpr(R"(BEG_G { printf("%d %d", nNodes($), nEdges($)); })") == "301 300");
}

TEST_CASE("a view refers to nothing outside itself")
{
    const Exports exports{detailedShapes()};
    const NodeId root = nodeNamed(exports.program.graph, "Square::area");
    const auto json = exports.json(ViewOptions{.roots = {root}, .callers = 0, .all = true});

    std::set<qint64> ids;
    for (const QJsonValue node : json[u"nodes"].toArray())
        ids.insert(node[u"id"].toInteger());
    CHECK(ids.contains(indexOf(root)));
    CHECK_FALSE(ids.contains(indexOf(nodeNamed(exports.program.graph, "main"))));
    for (const char16_t* list : {u"edges", u"arcs"}) {
        for (const QJsonValue link : json[list].toArray())
            CHECK((ids.contains(link[u"from"].toInteger()) && ids.contains(link[u"to"].toInteger())));
    }
    CHECK_THAT(textOf(json[u"view"]), mentions("of 7 functions"));
    CHECK(textOf(json[u"scopes"][0][u"name"]) == "Shape"); // a base of Square
}

TEST_CASE("IGV XML has a graph for each root, and tells blocks of one name apart")
{
    Exports exports{programOf("main -> A::f; main -> B::g; A::f -> x; B::g -> y; B::g -> z")};
    Graph& graph = exports.program.graph;
    exports.write("g.xml", ViewOptions{.roots = {nodeNamed(graph, "A::f"), nodeNamed(graph, "B::g")}, .all = true});
    CHECK(exports.xpath("g.xml", "count(//group/graph[@name='A::f']/nodes/node)") == "2");
    CHECK(exports.xpath("g.xml", "count(//group/graph[@name='B::g']/nodes/node)") == "3");

    graph.scopes.back().qualifiedName = "A";
    exports.write("g.xml");
    CHECK(exports.xpath("g.xml", "count(//block[@name='A'])") == "1");
    CHECK(exports.xpath("g.xml", "count(//block[@name='A #2'])") == "1");
}

TEST_CASE("any name gives files that parse and that hold it")
{
    const std::string symbol = GENERATE(std::string(20000, 'x'), R"(operator""_a<'&', "]]>">&amp;)", "<html><b>é",
                                        "bell\a\x01\n and \xFF\xC3", "node", R"(end\)", R"(\N\"\l)");
    const std::string name = printable(symbol);
    Exports exports{programOf("main -> A::f x1")};
    Program& program = exports.program;
    program.name = symbol;
    program.missing = {{symbol, symbol}};
    program.graph.nodes.back().symbols = {symbol};
    program.graph.nodes.back().qualifiedName = name;
    program.graph.nodes.back().nameStart = 0;
    program.graph.scopes.back() = {name, name};
    program.graph.files.back() = {name, symbol};

    CHECK(textOf(exports.json()[u"nodes"][1][u"qualifiedName"]) == name);
    exports.write("g.graphml");
    CHECK(exports.xpath("g.graphml", "string(//*[@id='n1']/*[@key='n.qualifiedName'])") == name);
    exports.write("yed.graphml", {}, Format::Yed);
    CHECK(exports.xpath("yed.graphml", "string(//*[@id='n1']/*[@key='n.qualifiedName'])") == name);
    CHECK(exports.xpath("yed.graphml", "count(//*[local-name()='NodeLabel'][starts-with(., '<')])") == "0");
    exports.write("g.xml");
    CHECK(exports.xpath("g.xml", "string(//node[@id='1']//p[@name='qualifiedName'])") == name);

    std::string inDot;
    for (const char byte : name)
        inDot.append(byte == '\\' ? 2 : 1, byte);
    exports.write("g.dot");
    CHECK(exports.gvpr(R"(N [name == "n1"] { print(qualifiedName); })") == inDot + '\n');
}

TEST_CASE("a count that GraphML's long cannot hold is capped, as an estimate")
{
    const Exports exports{programOf("main -> f x18446744073709551615")};
    CHECK_THAT(exports.write("g.json"), mentions(std::to_string(UINT64_MAX)));
    exports.write("g.graphml");
    CHECK(exports.xpath("g.graphml", "string(//*[@key='e.count'])") == std::to_string(INT64_MAX));
    CHECK(exports.xpath("g.graphml", "string(//*[@key='e.basis'])") == "estimated");
}

TEST_CASE("yEd's GraphML puts each function in its group, at a place of its own")
{
    const Exports exports{shapes()};
    exports.write("g.graphml", ViewOptions{.all = true}, Format::Yed);
    CHECK(exports.xpath("g.graphml", "count(//*[@yfiles.foldertype='group'])") == "6");
    CHECK(exports.xpath("g.graphml", "count(//*[@yfiles.foldertype]//*[local-name()='ShapeNode'])") == "7");
    CHECK(exports.xpath("g.graphml", "count(/*/*/*[local-name()='edge'])") == "7");
    const auto x = [&](const std::string& id) {
        return std::stod(exports.xpath("g.graphml", "string(//*[@id='" + id + "']//*[local-name()='Geometry']/@x)"));
    };
    CHECK(x("n0") < x("n1"));
}

TEST_CASE("each format says that inputs are missing")
{
    const Exports exports{detailedShapes()};
    for (const Format format : {Format::Svg, Format::GraphMl, Format::Yed, Format::Igv, Format::Dot, Format::Json}) {
        INFO(infoOf(format).name);
        CHECK_THAT(exports.write("g.json", {}, format), mentions("broken.bc"));
    }
}

TEST_CASE("an export that is refused or cancelled leaves the old file, and nothing else")
{
    Exports exports{shapes()};
    const fs::path old = exports.workspace.write("old", "precious");
    for (const FormatInfo& info : exportFormats()) {
        INFO(info.name);
        exports.program.inputs = {exports.workspace / "." / "old"};
        CHECK_THROWS_WITH(exportGraph(exports.program, {old, info.format}), mentions("is one of the inputs"));

        exports.program.inputs.clear();
        const std::stop_source stop;
        const Job job{stop.get_token(), [&](const Progress&) { stop.request_stop(); }};
        CHECK_THROWS_AS(exportGraph(exports.program, {old, info.format}, job), Cancelled);
    }
    CHECK(exports.workspace.read("old") == "precious");
    CHECK(std::distance(fs::directory_iterator(exports.workspace.folder()), {}) == 1);
}

} // namespace
} // namespace arcscope::test
