#pragma once

#include <QObject>

class QAction;

namespace arcscope {

class Commands;
class Session;

/// Every way to open something: dialogs, the example, and drops on the window.
class FileActions : public QObject {
public:
    explicit FileActions(const Commands& commands);

    QAction* openFiles() const { return m_openFiles; }
    QAction* openFolder() const { return m_openFolder; }
    QAction* openExample() const { return m_openExample; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Purpose : std::uint8_t { OpenFiles, OpenFolder, Add };

    void ask(Purpose purpose, const QString& title);

    QWidget& m_window;
    Session& m_session;
    QString m_folder; ///< of the last dialog
    QAction* m_openFiles;
    QAction* m_openFolder;
    QAction* m_openExample;
};

} // namespace arcscope
