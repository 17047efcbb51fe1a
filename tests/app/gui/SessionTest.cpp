#include "Driver.h"

#include "app/gui/panels/FunctionModel.h"
#include "app/gui/session/Relations.h"
#include "app/gui/widgets/PlainText.h"
#include "core/support/Error.h"
#include "tests/support/Fixtures.h"

#include <QAbstractItemModelTester>

#include <atomic>
#include <latch>
#include <random>

using namespace arcscope;
using namespace arcscope::test;

namespace {

Lines linesOf(const std::vector<Entry>& entries)
{
    Lines lines;
    for (const Entry& entry : entries) {
        lines.push_back(std::string(entry.indent, ' ') + entry.label +
                        (entry.detail.empty() ? "" : ", " + entry.detail) +
                        (entry.node ? entry.count ? " x" + std::to_string(entry.count->value) : " x?" : ""));
    }
    return lines;
}

void addArc(Program& program, std::optional<std::string_view> from, std::string_view to, std::uint64_t count,
            bool explained = true)
{
    const auto caller = from ? std::optional(nodeNamed(program.graph, *from)) : std::nullopt;
    program.counts.arcs.push_back({caller, nodeNamed(program.graph, to), {count}, explained});
    std::ranges::sort(program.counts.arcs, {}, [](const Arc& arc) { return std::pair(arc.from, arc.to); });
}

} // namespace

TEST_CASE("a worker delivers only its newest job")
{
    const Application application;
    Worker worker;
    std::vector<int> delivered;
    std::latch started(1);
    std::latch replaced(1);
    const auto deliver = [&](int result) { delivered.push_back(result); };
    const auto deaf = [&](const Job&) {
        started.count_down();
        replaced.wait();
        return 1;
    };
    worker.replace("First", deaf, deliver);
    started.wait();
    worker.replace("Second", [](const Job&) { return 2; }, deliver);
    worker.replace("Third", [](const Job&) { return 3; }, deliver);
    replaced.count_down();
    waitUntil([&] { return !worker.progress(); });
    CHECK(delivered == std::vector{3});
}

TEST_CASE("a worker reports progress and failure, and stops its job when it is destroyed")
{
    const Application application;
    std::atomic<bool> stopped = false;
    {
        Worker worker;
        std::string message;
        QObject::connect(&worker, &Worker::failed, [&](const QString& text) { message = text.toStdString(); });
        worker.replace("Failing", [](const Job&) -> int { throw Error("no luck"); }, [](int) { FAIL("delivered"); });
        waitUntil([&] { return !worker.progress(); });
        CHECK(message == "no luck");

        const auto endless = [&](const Job& job) {
            job.report({"Counting", 1, 4});
            const std::stop_callback wake(job.stop, [&] {
                stopped = true;
                stopped.notify_one();
            });
            stopped.wait(false);
            return 0;
        };
        worker.replace("Starting", endless, [](int) { FAIL("delivered"); });
        waitUntil([&] { return worker.progress()->total == 4; });
        CHECK(worker.progress()->activity == "Counting");
    }
    CHECK(stopped);
}

TEST_CASE("callers include those that come through a slot, each with the times that it entered")
{
    Program program =
        programOf("a ~> I::f x7; b ~> I::f x2; I::f => A::f x9; A::f :> B::f x4; c -> B::f x1; d -> a x1");
    addArc(program, "a", "A::f", 3);
    addArc(program, "a", "B::f", 4);
    addArc(program, "b", "A::f", 2);
    addArc(program, "d", "B::f", 6, false);
    addArc(program, std::nullopt, "B::f", 1);
    const Document document({}, program);
    const auto node = [&](std::string_view name) { return nodeNamed(program.graph, name); };

    CHECK(linesOf(callersOf(document, program.counts, node("B::f"), false)) ==
          Lines{"Callers", " d, seen only in the profile x6", " a, via I::f x4", " From code that was not watched",
                " c x1", " b, via I::f x0", "Overrides", " A::f x4"});
    CHECK(linesOf(calleesOf(document, program.counts, node("a"), false)) ==
          Lines{"Callees", " I::f, virtual x7", "  B::f x4", "  A::f x3"});
    CHECK(linesOf(calleesOf(document, program.counts, node("I::f"), false)) ==
          Lines{"Implemented by", " A::f x9", "  B::f, overrides A::f x4"});
}

TEST_CASE("a target that the arcs do not account for is unknown, not 0")
{
    const Program program = programOf("a ~> I::f x7; I::f => A::f x7");
    CHECK(linesOf(calleesOf(Document({}, program), program.counts, nodeNamed(program.graph, "a"), false)) ==
          Lines{"Callees", " I::f, virtual x7", "  A::f x?"});
}

TEST_CASE("a table of 100,000 functions sorts both ways with unknown counts last")
{
    const Application application;
    constexpr int size = 100'000;
    std::mt19937 random(1);
    Program program;
    for (int number = 0; number < size; ++number) {
        program.graph.nodes.add({.qualifiedName = "f" + std::to_string(random())});
        program.counts.nodes.add(number % 10 == 0 ? std::nullopt : std::optional(Count{random() % 1000}));
    }
    program.graph.indexEdges();
    FunctionModel model;
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Warning);
    model.setFunctions(std::make_shared<const Document>(Sources(), program), program.counts, false);
    REQUIRE(model.rowCount() == size);

    for (const auto order : {Qt::AscendingOrder, Qt::DescendingOrder}) {
        model.sort(FunctionModel::CallsColumn, order);
        std::vector<std::int64_t> keys;
        for (int row = 0; row < size; ++row) {
            const auto count = program.counts.of(NodeId{model.index(row, 0).data(NodeRole).toUInt()});
            const auto value = static_cast<std::int64_t>(count.value_or(Count{}).value);
            keys.push_back(!count ? size : order == Qt::AscendingOrder ? value : -value);
        }
        CHECK(std::ranges::is_sorted(keys));
        CHECK(model.index(size - 1, FunctionModel::CallsColumn).data().toString() == u"–"_s);
    }
}
