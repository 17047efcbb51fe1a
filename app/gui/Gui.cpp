#include "app/gui/Gui.h"

#include "app/gui/MainWindow.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"
#include "core/support/Error.h"

#include <QApplication>
#include <QIcon>

#include <cstdio>
#include <cstdlib>

namespace arcscope {
namespace {

constexpr std::string_view noDisplay = "There is no display to open a window on. Check DISPLAY, or write a file with "
                                       "`arcscope export INPUT... -o graph.svg`.";

/// Qt aborts when it cannot reach the display, and nothing can be thrown through it.
void exitOnFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/)
{
    if (type != QtFatalMsg)
        return;
    fmt::print(stderr, "arcscope: {}\n", noDisplay);
    std::_Exit(EXIT_FAILURE);
}

} // namespace

int runWindow(const Request& request)
{
    if (!hasDisplay())
        throw Error(std::string(noDisplay));

    std::string name = "arcscope";
    int argumentCount = 1;
    char* arguments[] = {name.data(), nullptr};
    const QtMessageHandler usualHandler = qInstallMessageHandler(exitOnFatal);
    const QApplication application(argumentCount, arguments);
    qInstallMessageHandler(usualHandler);
    QApplication::setApplicationVersion(QStringLiteral(ARCSCOPE_VERSION));

    // Loading starts first, so that it runs while the window is built.
    Session session;
    if (!request.sources.inputs.empty())
        session.open(request);

    applyTheme(preferredTheme());
    QApplication::setWindowIcon(QIcon(u":/arcscope.png"_s));
    MainWindow window(session);
    window.show();
    return QApplication::exec();
}

} // namespace arcscope
