#pragma once

#include <QMainWindow>

namespace arcscope {

class Session;

/// Puts the panels and the actions of one session together. The session must outlive it, and have nothing open yet.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Session& session);
};

} // namespace arcscope
