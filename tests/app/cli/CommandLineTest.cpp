#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>
#include <map>

namespace arcscope::test {
namespace {

namespace fs = std::filesystem;

const std::string example = installedData("example");
const Lines noDisplay{"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM="};

constexpr std::string_view chain = "void c(void) {} void b(void) { c(); } void a(void) { b(); }"
                                   "void unused(void) {} int main(void) { a(); }";

QJsonDocument exported(const Workspace& workspace, Lines arguments)
{
    arguments.insert(arguments.begin(), {"arcscope", "export", "-o", "-", "--format", "json"});
    auto document = QJsonDocument::fromJson(QByteArray::fromStdString(workspace.run(arguments)));
    REQUIRE(document.isObject());
    return document;
}

Lines namesIn(const QJsonDocument& document, QStringView list = u"nodes")
{
    Lines names;
    for (const QJsonValue item : document[list].toArray())
        names.push_back(item[u"name"].toString().section(u'(', 0, 0).toStdString());
    std::ranges::sort(names);
    return names;
}

/// In the script, $0 is arcscope and $1 the example.
Outcome shell(const Workspace& workspace, const std::string& script)
{
    return workspace.attempt({"bash", "-c", script, installedProgram("arcscope"), example});
}

TEST_CASE("help and the version go to standard output")
{
    const Workspace workspace;
    CHECK_THAT(workspace.run({"arcscope", "--help"}), mentions("Examples:") && mentions("export"));
    CHECK_THAT(workspace.run({"arcscope", "export", "--help"}), mentions("--root") && mentions("-o calls.svg"));
    CHECK(workspace.run({"arcscope", "--version"}).starts_with("arcscope "));
}

TEST_CASE("wrong usage has status 2, and is found before any input is read")
{
    const auto [arguments, message] = GENERATE(table<Lines, std::string>({
        {{"--bogus"}, "--bogus"},
        {{"export", "a.bc"}, "--output"},
        {{"export", "-o", "g.svg"}, "INPUT"},
        {{"export", "a.bc", "-o", "g.txt"}, ".graphml"},
        {{"export", "a.bc", "-o", "-"}, "--format"},
        {{"export", "a.bc", "-o", "g.svg", "--depth", "-1"}, "whole number"},
        {{"export", "a.bc", "-o", "g.svg", "--group-by", "colour"}, "namespace"},
        {{"export", "a.bc", "-o", "g.svg", "--yed"}, "GraphML"},
        {{"--depth", "1", "export", "a.bc", "-o", "g.svg"}, "after 'export'"},
    }));
    Lines command = arguments;
    command.insert(command.begin(), "arcscope");
    const Outcome outcome = Workspace().attempt(command);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, mentions(message) && mentions("--help"));
    CHECK(outcome.output.empty());
}

TEST_CASE("view options narrow the data, which is otherwise whole")
{
    const Workspace workspace;
    const std::string input = workspace.bitcode("chain.c", chain);
    CHECK(namesIn(exported(workspace, {input})) == Lines{"a", "b", "c", "main", "unused"});
    CHECK(namesIn(exported(workspace, {"--root", "a", input})) == Lines{"a", "b", "c"});
    CHECK(namesIn(exported(workspace, {input, "--root", "a", "--depth", "1"})) == Lines{"a", "b"});
    CHECK(namesIn(exported(workspace, {input, "--root", "c", "--callers", "1"})) == Lines{"b", "c"});
    CHECK(namesIn(exported(workspace, {input, "--root", "c", "--root", "unused"})) == Lines{"c", "unused"});
    CHECK(namesIn(exported(workspace, {input, "--path-to", "b"})) == Lines{"a", "b", "main"});
    CHECK(namesIn(exported(workspace, {input, "--exclude", "un"})) == Lines{"a", "b", "c", "main"});
    CHECK(namesIn(exported(workspace, {input, "--as-drawn"})) == Lines{"a", "b", "c", "main"});
    CHECK(namesIn(exported(workspace, {input}), u"blocks") == Lines{"chain.c"});
    CHECK(namesIn(exported(workspace, {input, "--group-by", "none"}), u"blocks").size() == 5);
}

TEST_CASE("bad input has status 1 and a message that names it")
{
    const Workspace workspace;
    const std::string input = workspace.bitcode("chain.c", chain);
    const std::string bitcode = workspace.read("chain.bc");
    const auto failure = [&](Lines arguments) {
        arguments.insert(arguments.begin(), {"arcscope", "export"});
        const Outcome outcome = workspace.attempt(arguments);
        CHECK(outcome.status == 1);
        return outcome.errors;
    };

    CHECK_THAT(failure({"absent.bc", "-o", "g.json"}), mentions("absent.bc"));
    CHECK_THAT(failure({input, "-o", "g.json", "--root", "unusde"}), mentions("unused"));
    CHECK_THAT(failure({input, "-o", "no/folder.json"}), mentions("no/folder.json"));
    CHECK_THAT(failure({input, "-o", "chain.bc", "--format", "json"}), mentions("is one of the inputs"));
    CHECK(workspace.read("chain.bc") == bitcode);
    CHECK_FALSE(fs::exists(workspace / "g.json"));

    workspace.write("cut.bc", bitcode.substr(0, bitcode.size() / 2));
    CHECK_THAT(failure({input, "cut.bc", "-o", "g.json"}), mentions("cut.bc") && mentions("incomplete"));
    CHECK_THAT(workspace.read("g.json"), mentions(R"("incomplete":true)") && mentions("unused"));
}

TEST_CASE("a full disk or a closed pipe is an error")
{
    const Workspace workspace;
    const std::string script = GENERATE(R"("$0" export "$1" --format json -o - > /dev/full)",
                                        R"("$0" --help > /dev/full)", R"(ulimit -f 40; "$0" export "$1" -o g.json)",
                                        R"(exec 3> >(true); wait $!; "$0" export "$1" --format dot -o - >&3)");
    INFO(script);
    const Outcome outcome = shell(workspace, script);
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.starts_with("arcscope: "));
    CHECK(fs::is_empty(workspace.folder()));
}

TEST_CASE("an interrupt ends even an export that waits for its reader")
{
    // The pipe opens once arcscope writes to it, and the export is larger than a pipe holds.
    const Outcome outcome = shell(Workspace(), R"(mkfifo pipe; "$0" export "$1" --format graphml -o pipe &
                                                  exec 3< pipe; kill -TERM $!; wait $!)");
    CHECK(outcome.status == 128 + SIGTERM);
}

TEST_CASE("the example is drawn with no display, and quietly")
{
    const Workspace workspace;
    const auto [name, mark] =
        GENERATE(table<std::string, std::string>({{"g.svg", "Tracer"}, {"g.png", "\x89PNG"}, {"g.pdf", "%PDF"}}));
    const Outcome outcome = workspace.attempt({"arcscope", "export", example, "-o", name}, noDisplay);
    CHECK(outcome.succeeded());
    CHECK((outcome.output + outcome.errors).empty());
    CHECK(workspace.read(name).find(mark) != std::string::npos);
}

TEST_CASE("the example has the counts of its run")
{
    const auto graph = exported(Workspace(), {example});
    std::map<std::string, qint64> counts;
    for (const QJsonValue node : graph[u"nodes"].toArray()) {
        if (!node[u"count"].isNull())
            counts[node[u"qualifiedName"].toString().toStdString()] = node[u"count"].toInteger();
    }
    CHECK(counts.at("render::Tracer::pixel(double, double, double) const") == 100 * 60);
    CHECK(counts.at("output::TextPrinter::print(output::Image const&) const") == 1);
    CHECK(counts.at("output::PgmPrinter::print(output::Image const&) const") == 0);
}

TEST_CASE("arcscope itself loads none of Qt")
{
    CHECK_THAT(Workspace().run({"ldd", installedProgram("arcscope")}), mentions("libc.so") && !mentions("libQt"));
}

} // namespace
// A sanitizer reserves more addresses than any cap allows.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
TEST_CASE("running out of memory is an error, and no crash")
{
    const Workspace workspace;
    std::string graph = R"({"format": "arcscope-graph", "version": 1, "edges": [], "nodes": [)";
    for (int node = 0; node < 10'000'000; ++node)
        graph += "[0],";
    workspace.write("huge.json", graph + "0]}");
    const Outcome outcome = workspace.attempt(
        {"prlimit", "--as=600000000", installedProgram("arcscope"), "report", "summary", "huge.json"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, mentions("Out of memory"));
}
#endif

} // namespace arcscope::test
