#include "core/load/Load.h"
#include "core/names/ShortName.h"
#include "core/support/Files.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <set>
#include <sstream>

namespace arcscope::test {
namespace {

using Names = std::set<std::string>;

/// Asks a graph about functions by their bare names.
class Questions {
public:
    explicit Questions(const std::vector<std::filesystem::path>& inputs) : m_graph(load(inputs).graph) {}

    const Graph& graph() const { return m_graph; }

    std::vector<NodeId> named(const std::string& name) const
    {
        std::vector<NodeId> nodes;
        std::ranges::copy_if(m_graph.nodes.ids(), std::back_inserter(nodes),
                             [&](NodeId id) { return nameOf(id) == name; });
        return nodes;
    }

    /// The functions that one call, or with `transitive` any number of calls, may enter.
    Names callees(std::vector<NodeId> callers, bool transitive = false) const
    {
        std::set<NodeId> reached;
        while (!callers.empty()) {
            const NodeId caller = callers.back();
            callers.pop_back();
            for (const EdgeId id : m_graph.edgesFrom(caller)) {
                const Edge& edge = m_graph.edges[id];
                for (const NodeId target :
                     edge.kind == EdgeKind::Calls ? targetsOf(m_graph, edge) : std::vector<NodeId>()) {
                    if (reached.insert(target).second && transitive)
                        callers.push_back(target);
                }
            }
        }
        Names names;
        for (const NodeId id : reached) {
            if (!m_graph.nodes[id].abstract)
                names.insert(nameOf(id));
        }
        return names;
    }

    Names fillers(const std::string& slot, EdgeKind kind) const
    {
        Names names;
        for (const NodeId node : named(slot)) {
            for (const EdgeId id : m_graph.edgesFrom(node)) {
                if (m_graph.edges[id].kind == kind)
                    names.insert(nameOf(m_graph.edges[id].to));
            }
        }
        return names;
    }

    std::string nameOf(NodeId id) const { return bareName(m_graph.nodes[id].qualifiedName); }

private:
    Graph m_graph;
};

/// Checks the comments of a source that read `// VERB SUBJECT NAME...`. Unless `precise`, more calls are allowed.
void checkComments(const Questions& ask, const std::string& source, bool precise)
{
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string slashes;
        std::string verb;
        std::string subject;
        if (!(words >> slashes >> verb >> subject) || slashes != "//")
            continue;
        const Names wanted{std::istream_iterator<std::string>(words), {}};
        INFO(line);
        const auto holdsWanted = [&](const Names& found) {
            CAPTURE(found);
            CHECK(std::ranges::includes(found, wanted));
        };
        if (verb == "exactly" && precise) {
            CHECK(ask.callees(ask.named(subject)) == wanted);
        } else if (verb == "exactly" || verb == "reaches" || verb == "leads") {
            holdsWanted(ask.callees(ask.named(subject), verb == "leads"));
        } else if ((verb == "misses" || verb == "avoids") && precise) {
            CHECK(!ask.named(subject).empty());
            CHECK(!ask.callees(ask.named(subject), verb == "avoids").contains(*wanted.begin()));
        } else if ((verb == "implements" || verb == "overrides") && precise) {
            holdsWanted(ask.fillers(subject, verb == "implements" ? EdgeKind::Implements : EdgeKind::Overrides));
        } else if (verb == "entries") {
            for (const std::string& name : wanted)
                CHECK(ask.graph().nodes[ask.named(name).at(0)].entry);
        }
    }
}

} // namespace

TEST_CASE("dispatched calls are exact with debug information, and complete without")
{
    const auto [flags, precise] = GENERATE(table<Lines, bool>({
        {{"-g"}, true},
        {{"-g", "-fno-rtti"}, true},
        {{"-g", "-Xclang", "-flto-unit", "-Xclang", "-fwhole-program-vtables"}, true},
        {{"-g", "-O2", "-fno-inline"}, false},
        {{"-g0"}, false},
        {{"-fno-rtti"}, false},
    }));
    const std::string name = GENERATE("virtual.cpp", "pointers.c", "closures.cpp");
    CAPTURE(name, flags);
    const Workspace work;
    const std::string source(FileContent(testFile("core/link/data/" + name)).bytes());
    checkComments(Questions({work.bitcode(name, source, flags)}), source, precise);
}

TEST_CASE("a receiver is traced through a class that only another module defines")
{
    const Workspace work;
    work.write("parts.h", R"(
        struct Wheel { virtual int size(); };
        struct Horn { virtual int pitch(); };
        struct Car { Car(); Horn* horn; Wheel* wheel; };
        Car* parked();
        extern Wheel* spare;)");
    const Questions ask({work.bitcode("parts.cpp", R"(#include "parts.h"
                             int Wheel::size() { return 1; }
                             int Horn::pitch() { return 2; }
                             Car::Car() {}
                             Car* parked() { return new Car; }
                             Wheel* spare;)"),
                         work.bitcode("user.cpp", R"(#include "parts.h"
                             int field(Car& car) { return car.wheel->size(); }
                             int result() { return parked()->horn->pitch(); }
                             int global() { return spare->size(); })")});
    CHECK(ask.callees(ask.named("field")) == Names{"Wheel::size"});
    CHECK(ask.callees(ask.named("result")) == Names{"Horn::pitch", "parked"});
    CHECK(ask.callees(ask.named("global")) == Names{"Wheel::size"});
}

TEST_CASE("outside code that is given an object may call its virtual methods")
{
    const Workspace work;
    const Questions ask({work.bitcode("outside.cpp", R"(
        #include <streambuf>
        #include <thread>
        void work();
        void spill();
        void start() { std::thread([] { work(); }).join(); }
        struct Buffer : std::streambuf { int overflow(int) override { spill(); return 0; } };
        void* make() { return new Buffer; })")});
    CHECK(ask.callees(ask.named("start"), true).contains("work"));
    CHECK(ask.callees(ask.named("make"), true).contains("spill"));
    CHECK(!ask.callees(ask.named("make"), true).contains("work"));
}

TEST_CASE("symbols resolve as a linker would resolve them")
{
    const Workspace work;
    work.write("helper.h", "static inline int helper(int x) { return x; }\n");
    const Questions ask({work.bitcode("a/util.c", R"(#include "../helper.h"
                             void fallback(void) {}
                             static void own(void) { helper(1); }
                             __attribute__((weak)) void hook(void) { fallback(); }
                             void handler(void) __attribute__((weak, alias("fallback")));
                             void start(void) { own(); hook(); handler(); })"),
                         work.bitcode("b/util.c", R"(#include "../helper.h"
                             static void own(void) { helper(2); }
                             void hook(void) { own(); }
                             void handler(void) {})")});
    CHECK(ask.named("helper").size() == 1);
    CHECK(ask.named("hook").size() == 1);
    CHECK(ask.callees(ask.named("hook")) == Names{"own"});
    CHECK(ask.callees(ask.named("start")) == Names{"handler", "hook", "own"});
    CHECK(ask.callees(ask.named("handler")).empty());
    Names files;
    for (const NodeId own : ask.named("own"))
        files.insert(ask.graph().files[ask.graph().nodes[own].position->file].path);
    CHECK(files == Names{"a/util.c", "b/util.c"});
}

TEST_CASE("classes of one name in two anonymous namespaces stay apart")
{
    const Workspace work;
    const auto unit = [&](const std::string& name) {
        return work.bitcode(name + ".cpp", "void " + name + R"(Work();
            namespace { struct Base { virtual void run() = 0; }; struct Impl : Base { void run() override { )" +
                                               name + "Work(); } }; }\nvoid " + name +
                                               "() { Base* b = new Impl; b->run(); }");
    };
    const Questions ask({unit("left"), unit("right")});
    CHECK(ask.callees(ask.named("left"), true).contains("leftWork"));
    CHECK(!ask.callees(ask.named("left"), true).contains("rightWork"));
}

TEST_CASE("optimised code gives back its inlined calls, with their lines")
{
    const Workspace work;
    const Questions ask({work.bitcode("inlined.c",
                                      "void sink(int);\n"
                                      "static void inner(int x) { sink(x); }\n"
                                      "static void middle(int x) { inner(x + 1); }\n"
                                      "void outer(int x) { middle(x); }\n",
                                      {"-g", "-O2"})});
    Lines calls;
    for (const Edge& edge : ask.graph().edges) {
        const CallSite& site = edge.sites.at(0);
        calls.push_back(ask.nameOf(edge.from) + " " + ask.nameOf(edge.to) + " " + std::to_string(site.position->line) +
                        (site.inlined ? " inlined" : ""));
    }
    std::ranges::sort(calls);
    CHECK(calls == Lines{"inner sink 2", "middle inner 3 inlined", "outer middle 4 inlined"});
}

} // namespace arcscope::test
