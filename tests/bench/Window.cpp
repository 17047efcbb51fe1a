// Times the real window on the inputs given, and prints a line of "name value" for each figure. drawing.py runs it.
#include "app/gui/MainWindow.h"
#include "app/gui/canvas/Canvas.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/Style.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QTest>
#include <QToolBar>

#include <fmt/format.h>

#include <random>
#include <ranges>

namespace arcscope {
namespace {

class Bench {
public:
    explicit Bench(const Paths& inputs)
    {
        m_window.resize(1500, 900);
        m_window.show();
        fmt::print("open {}\n", timed([&] { m_session.open({.sources = {inputs}}); }));
        std::fflush(stdout);
        const Graph& graph = m_session.scene().document->graph();
        std::ranges::copy_if(graph.nodes.ids(), std::back_inserter(m_sample),
                             [&](NodeId node) { return !graph.nodes[node].library && !graph.edgesFrom(node).empty(); });
        std::ranges::shuffle(m_sample, std::mt19937(1));
    }

    void run()
    {
        gestures();
        compareEngines();
        m_session.stepTo([](ViewOptions& next) { next.all = true; });
        timed([] {});
        frames();
        for (const Grouping grouping : {Grouping::Class, Grouping::None}) {
            const ViewOptions options{.grouping = grouping, .all = true};
            QElapsedTimer clock;
            clock.start();
            redrawScene(m_session.scene(), options, {});
            fmt::print("all-{} {}\n", nameOf(grouping), clock.elapsed());
        }
    }

private:
    /// Milliseconds from the gesture until its result is painted.
    double timed(const std::function<void()>& gesture)
    {
        QElapsedTimer clock;
        clock.start();
        gesture();
        while (m_session.progress())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
        return static_cast<double>(clock.nsecsElapsed()) / 1e6;
    }

    void gestures()
    {
        auto* search = m_window.findChild<QToolBar*>()->findChild<QLineEdit*>();
        for (const NodeId node : m_sample | std::views::take(40)) {
            fmt::print("refocus {}\n", timed([&] { m_session.focusOn(node); }));
            const BlockId block = m_session.scene().blocks->blockOf[node];
            timed([&] { m_session.toggleFold(block); });
            fmt::print("unfold {}\n", timed([&] { m_session.toggleFold(block); }));
            for (const char letter : m_session.scene().document->labelOf(node) | std::views::reverse |
                                         std::views::take(6) | std::views::reverse)
                fmt::print("keystroke {}\n", timed([&] { QTest::keyClick(search, letter); }));
            QTest::keyClick(search, Qt::Key_Escape);
        }
    }

    void compareEngines()
    {
        int views = 0;
        for (const NodeId node : m_sample) {
            const auto drawn = [&](Engine engine) {
                const ViewOptions options{.roots = {node}, .depth = 3, .callers = 1, .engine = engine};
                return redrawScene(m_session.scene(), options, {}).picture;
            };
            const auto ours = drawn(Engine::Layered);
            if (ours->blocks.size() < 10 || ours->blocks.size() > 200)
                continue;
            const auto dot = drawn(Engine::Dot);
            fmt::print("crossings {}\ndot-crossings {}\narea {}\ndot-area {}\n", ours->crossings, dot->crossings,
                       ours->bounds.width * ours->bounds.height, dot->bounds.width * dot->bounds.height);
            if (++views == 20)
                return;
        }
    }

    /// From the whole picture to 100 % and back, with a pan between each two steps of zoom, at 60 frames a second.
    void frames()
    {
        Canvas& canvas = *m_window.findChild<Canvas*>();
        canvas.fit();
        const double least = canvas.zoom();
        constexpr int steps = 300;
        for (int step = 0; step < steps; ++step) {
            const double zoom = std::pow(least, std::abs(1 - 2.0 * step / steps));
            const double spent = timed([&] {
                step % 2 == 0 ? canvas.setZoom(zoom)
                              : QTest::keyClick(&canvas, step % 8 < 4 ? Qt::Key_Right : Qt::Key_Left);
            });
            fmt::print("frame {}\n", spent);
            QTest::qSleep(std::max(1, 16 - static_cast<int>(spent)));
        }
    }

    Session m_session;
    MainWindow m_window{m_session};
    std::vector<NodeId> m_sample;
};

} // namespace
} // namespace arcscope

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    arcscope::applyTheme(arcscope::Theme::light());
    arcscope::Bench({argv + 1, argv + argc}).run();
}
