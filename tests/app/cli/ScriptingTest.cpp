#include "core/support/Files.h"
#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace arcscope::test {
namespace {

constexpr std::string_view chain =
    "void c(void) {} void b(void) { c(); c(); } void a(void) { b(); }\n"
    "void unused(void) {} void idle(void) {}\n"
    "int odd(int n); int even(int n) { return n ? odd(n - 1) : 1; }\n"
    "int odd(int n) { return n ? even(n - 1) : 0; }\n"
    "void (*volatile hook)(void) = a; void (*other)(void);\n"
    "int main(int n, char** v) { if (n > 5) { idle(); hook = idle; } while (n--) hook(); return even(3); }";

/// Builds `chain` as ./program, and runs it into one.arcs, and with one argument into two.arcs.
void profileChain(const Workspace& workspace)
{
    workspace.write("chain.c", chain);
    workspace.run({"arcscope-cc", "-g", "chain.c", "-o", "program"});
    workspace.run({workspace / "program"}, {"ARCSCOPE_PROFILE=one.arcs"});
    workspace.run({workspace / "program", "again"}, {"ARCSCOPE_PROFILE=two.arcs"});
}

std::string exportAs(const Workspace& workspace, const std::string& format, Lines arguments)
{
    arguments.insert(arguments.begin(), {"arcscope", "export", "-o", "-", "--format", format});
    return workspace.run(arguments);
}

TEST_CASE("each finding names what it should, as a table and as JSON")
{
    const auto [kind, found, absent] = GENERATE(table<std::string, std::string, std::string>({
        {"hottest", "even", "unused"},
        {"arcs", "odd", "idle"},
        {"cycles", "odd", "main"},
        {"unreachable", "unused", "idle"},
        {"never-ran", "idle", "unused"},
        {"single-target", "hook", "even"},
        {"changes", "\"c", "even"},
    }));
    const Workspace workspace;
    profileChain(workspace);
    Lines words{"arcscope", "report", kind, "two.arcs", "program", "--baseline", "one.arcs"};
    CHECK_THAT(workspace.run(words), mentions(found.starts_with('"') ? "+2" : found));
    words.emplace_back("--json");
    const QJsonArray rows = QJsonDocument::fromJson(QByteArray::fromStdString(workspace.run(words)))[u"rows"].toArray();
    CHECK_THAT(QJsonDocument(rows).toJson().toStdString(), mentions(found) && !mentions(absent));
}

TEST_CASE("a path answers through its exit status")
{
    const Workspace workspace;
    workspace.bitcode("chain.c", chain);
    const auto ask = [&](const std::string& to) {
        return workspace
            .attempt({"bash", "-c", R"("$0" report path chain.bc --root main --path-to "$1" 2>&1; echo "status $?")",
                      installedProgram("arcscope"), to})
            .output;
    };
    CHECK_THAT(ask("c"), mentions("hook") && mentions("status 0"));
    CHECK_THAT(ask("unused"), mentions("status 3"));
    CHECK_THAT(ask("unusde"), mentions("unused") && mentions("status 1"));
}

TEST_CASE("JSON opens again, whole")
{
    const Workspace workspace;
    profileChain(workspace);
    const Lines inputs = GENERATE(Lines{installedData("example")}, Lines{"program", "one.arcs", "two.arcs"},
                                  Lines{"program", "two.arcs", "--baseline", "one.arcs"},
                                  Lines{testFile("nios2/data/v1/firmware.elf"), testFile("nios2/data/v1/gmon.out")});
    const std::string first = exportAs(workspace, "json", inputs);
    workspace.write("stored", first);
    CHECK((exportAs(workspace, "json", {"stored"}) == first));
}

TEST_CASE("JSON of version 1 opens whole, and stays marked as incomplete")
{
    const auto sample = testFile("core/export/data/shapes-v1.json");
    const Outcome outcome = Workspace().attempt({"arcscope", "export", sample, "-o", "-", "--format", "json"});
    CHECK(outcome.output == FileContent(sample).bytes());
    CHECK(!outcome.succeeded());
}

TEST_CASE("a view of version 1 opens, and one of a later version is refused")
{
    const Workspace workspace;
    workspace.bitcode("chain.c", chain);
    std::string view(FileContent(testFile("app/cli/data/view-v1.arcview")).bytes());
    workspace.write("my view", view);
    CHECK(exportAs(workspace, "svg", {"my view"}) ==
          exportAs(workspace, "svg", {"chain.bc", "--root", "a", "--depth", "2", "--hide", "b", "--group-by", "none"}));
    workspace.write("my view", view.replace(view.find(":1,"), 3, ":9,"));
    CHECK_THROWS_WITH(exportAs(workspace, "svg", {"my view"}), mentions("my view") && mentions("version 9"));
}

TEST_CASE("callgrind_annotate reads our counts")
{
    const Workspace workspace;
    profileChain(workspace);
    workspace.write("ours.callgrind", exportAs(workspace, "callgrind", {"program", "two.arcs"}));
    CHECK_THAT(workspace.run({"callgrind_annotate", "--tree=calling", "--threshold=100", "ours.callgrind"}),
               mentions("chain.c:c (4x)") && mentions("chain.c:b (2x)"));
}

TEST_CASE("CSV holds no formula, and Mermaid no markup")
{
    const Workspace workspace;
    workspace.write("odd.ll", R"ll(define void @"=cmd|\22<b>\22"() { ret void }
define i32 @main() { call void @"=cmd|\22<b>\22"() ret i32 0 })ll");
    CHECK_THAT(exportAs(workspace, "csv", {"odd.ll"}), mentions(R"(calls,"main","'=cmd|""<b>""",,,direct)"));
    CHECK_THAT(exportAs(workspace, "mermaid", {"odd.ll"}),
               mentions("flowchart") && mentions("cmd") && !mentions("<b>"));
}

} // namespace
} // namespace arcscope::test
