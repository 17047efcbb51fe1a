#include "app/gui/actions/Actions.h"

#include "app/gui/actions/Commands.h"

#include <QApplication>
#include <QMainWindow>
#include <QMessageBox>

namespace arcscope {
namespace {

QString guide()
{
    return uR"(<table cellspacing="6">
<tr><td><b>Click</b></td><td>Select a function, and list its callers and callees</td></tr>
<tr><td><b>Double-click</b>, <b>Enter</b></td><td>Focus on a function</td></tr>
<tr><td><b>Click a header</b>, <b>Space</b>&nbsp;</td><td>Fold or unfold a block</td></tr>
<tr><td><b>Click “+ N more”</b></td><td>Show every member of a block</td></tr>
<tr><td><b>Drag</b></td><td>Pan</td></tr>
<tr><td><b>Ctrl+wheel</b></td><td>Zoom</td></tr>
<tr><td><b>Ctrl+K</b></td><td>Go to a function, class or file by name</td></tr>
<tr><td><b>Ctrl+click</b>, <b>Shift+drag</b></td><td>Select several functions, for the Explore menu</td></tr>
<tr><td><b>Alt+Left</b>, <b>Alt+Right</b></td><td>Go back and forward</td></tr>
</table><p>The menus show the other shortcuts.</p>)"_s;
}

} // namespace

void addWindowActions(const Commands& commands)
{
    QMainWindow& window = commands.window;
    commands.file->addSeparator();
    commands.add(commands.file, u"&Close"_s, {u"Ctrl+W"_s}, [&session = commands.session] { session.close(); });
    commands.add(commands.file, u"&Quit"_s, {u"Ctrl+Q"_s}, [&window] { window.close(); }, Commands::always);

    commands.add(
        commands.help, u"&Mouse and Keys"_s, {QKeySequence::HelpContents},
        [&window] { QMessageBox::about(&window, u"Mouse and Keys"_s, guide()); }, Commands::always);
    commands.add(
        commands.help, u"&About Arcscope"_s, {},
        [&window] {
            QMessageBox::about(&window, u"About Arcscope"_s,
                               u"Arcscope %1\nA call-graph explorer for C and C++, under the MIT licence."_s.arg(
                                   QApplication::applicationVersion()));
        },
        Commands::always);
}

} // namespace arcscope
