#include "core/select/Lookup.h"

#include "core/names/Symbols.h"
#include "core/select/Search.h"
#include "tests/support/Catch.h"

namespace arcscope::test {
namespace {

Graph sample()
{
    Graph graph;
    const FileId first = graph.files.add({"src/a.c", "/home/src/a.c"});
    const FileId second = graph.files.add({"src/b.c", "/home/src/b.c"});
    const auto add = [&](const std::string& symbol, FileId file = {}) {
        const SourceName name = demangle(symbol);
        graph.nodes.add({.symbols = {symbol},
                         .qualifiedName = name.qualified,
                         .nameStart = name.nameStart,
                         .position = Position{file, 1},
                         .library = name.qualified.starts_with("std::")});
    };
    for (const char* symbol : {"main", "_ZNSt5stackIiE4pushEi", "_ZNK3geo6Square4areaEv", "_ZNK3geo6Circle4areaEv",
                               "_ZN3geo5scaleEi", "_ZN3geo5scaleEd", "_ZN3BoxIiE4pushEi", "_ZN3BoxIdE4pushEd",
                               "_ZN3geo6SquareclEv", "_ZN12_GLOBAL__N_16hiddenEv", "area_of_all"})
        add(symbol);
    add("helper", first);
    add("helper", second);
    graph.indexEdges();
    return graph;
}

Lines namesOf(const Graph& graph, const std::vector<NodeId>& nodes)
{
    Lines names;
    for (const NodeId node : nodes)
        names.push_back(graph.nodes[node].qualifiedName);
    return names;
}

} // namespace

TEST_CASE("a function is found by any form of its name")
{
    const Graph graph = sample();
    const auto found = [&](std::string_view name) { return namesOf(graph, FunctionNames(graph).findAll(name)); };
    for (const char* name : {"_ZNK3geo6Square4areaEv", "geo::Square::area() const", "geo::Square::area()",
                             "geo::Square::area", "::geo::Square::area", "Square::area", "Square::area( ) const"})
        CHECK(found(name) == Lines{"geo::Square::area() const"});
    CHECK(found("scale") == Lines{"geo::scale(int)", "geo::scale(double)"});
    CHECK(found("scale(double)") == Lines{"geo::scale(double)"});
    CHECK(found("Box<int>::push") == Lines{"Box<int>::push(int)"});
    CHECK(found("push") == Lines{"Box<int>::push(int)", "Box<double>::push(double)"});
    CHECK(found("stack::push") == Lines{"std::stack<int>::push(int)"});
    CHECK(found("Square::operator()") == Lines{"geo::Square::operator()()"});
    CHECK(found("hidden") == Lines{"(anonymous namespace)::hidden()"});
    CHECK(graph.nodes[FunctionNames(graph).find("b.c:helper")].position->file == FileId{1});
}

TEST_CASE("an ambiguous name lists its matches in a form that can be typed")
{
    const Graph graph = sample();
    CHECK_THROWS_WITH(FunctionNames(graph).findAll("area"),
                      mentions("geo::Square::area") && mentions("geo::Circle::area"));
    CHECK_THROWS_WITH(FunctionNames(graph).findAll("helper"), mentions("src/a.c:helper") && mentions("src/b.c:helper"));
    CHECK_THROWS_WITH(FunctionNames(graph).find("scale"), mentions("geo::scale(double)"));
}

TEST_CASE("an unknown name suggests near ones")
{
    const Graph graph = sample();
    for (const char* name : {"scael", "scal", "Scale", "gfx::scale", "scxle"})
        CHECK_THROWS_WITH(FunctionNames(graph).findAll(name), mentions("No function") && mentions("geo::scale(int)"));
    CHECK_THROWS_WITH(FunctionNames(graph).findAll("zzzzzz"), mentions("Check that the inputs"));
    CHECK_THROWS_WITH(FunctionNames(graph).findAll(""), mentions("No function"));
}

TEST_CASE("search ranks whole names, then starts, then what ran most, with the library last")
{
    const Graph graph = sample();
    Counts counts;
    counts.nodes.resize(graph.nodes.size());
    counts.nodes[FunctionNames(graph).find("Circle::area")] = Count{9};
    const FunctionSearch search(graph, counts);
    const auto found = [&](std::string_view query, std::size_t limit) {
        return namesOf(graph, search.find(query, limit));
    };
    CHECK(found("AREA", 3) == Lines{"geo::Circle::area() const", "geo::Square::area() const", "area_of_all"});
    CHECK(found("sqarea", 1) == Lines{"geo::Square::area() const"});
    CHECK(found("push double", 9) == Lines{"Box<double>::push(double)"});
    CHECK(found("push", 9).back() == "std::stack<int>::push(int)");
    CHECK(found("", 1) == Lines{"geo::Circle::area() const"});
    CHECK(found("qqq", 9).empty());
}

} // namespace arcscope::test
