#pragma once

#include "app/gui/MainWindow.h"
#include "app/gui/canvas/Canvas.h"
#include "app/gui/session/Session.h"
#include "app/gui/widgets/FunctionList.h"
#include "tests/support/Catch.h"
#include "tests/support/Workspace.h"

namespace arcscope::test {

/// Starts the application if need be. From then on any warning of Qt's, a model tester's included, is kept.
struct Application {
    Application();
    /// Fails the test if there was a warning.
    ~Application();
};

/// Runs the event loop until `condition` holds, and fails the test if it never does.
void waitUntil(const std::function<bool()>& condition);

/// A small C++ program, compiled and run once for all tests.
struct Shapes {
    static const Shapes& get();

    Workspace workspace;
    std::filesystem::path bitcode;
    std::filesystem::path program;
    std::filesystem::path profile;
};

/// The real window, with a tester on each model. Each gesture waits for the work that it starts.
class Driver {
    Application m_application;

public:
    Driver();

    void settle();
    void open(const Paths& inputs);
    void openShapes();

    /// Goes down the menus by their texts, such as {"Graph", "Group By", "File"}.
    void choose(const Lines& path);
    void press(const QString& keys);
    void type(const QString& text);
    void clickButton(const QString& text);
    void drop(const Paths& paths);
    /// Answers the open file dialog.
    void pick(const Paths& paths);

    void click(const Hit& hit);
    void doubleClick(const Hit& hit);
    /// On the first row whose first cell has that text.
    void clickRow(const QString& listName, const QString& text);
    void doubleClickRow(const QString& listName, const QString& text);

    template <class Widget = QWidget> Widget& named(const QString& accessibleName) const
    {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->accessibleName() == accessibleName)
                return *widget;
        }
        throw std::out_of_range("no widget is named " + accessibleName.toStdString());
    }

    Canvas& canvas() const { return *window.findChild<Canvas*>(); }
    NodeId node(std::string_view name) const;
    Hit hitOf(std::string_view name) const { return canvas().picture()->find(node(name)); }
    bool draws(std::string_view name) const { return hitOf(name).part == Hit::Part::Row; }

    std::string title() const { return window.windowTitle().toStdString(); }
    /// The visible labels of a widget, a line each. Empty when the widget is hidden.
    static std::string textOf(const QWidget& widget);
    /// The visible cells of each row, between bars.
    Lines rowsOf(const QString& listName) const;

    Session session;
    MainWindow window{session};

private:
    QPoint rowPosition(const QString& listName, const QString& text) const;
};

} // namespace arcscope::test
