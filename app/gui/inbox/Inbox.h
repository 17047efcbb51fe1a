#pragma once

#include <QObject>

#include <functional>
#include <mutex>
#include <queue>
#include <stop_token>

namespace arcscope {

/// Takes actions from any thread, and runs them in order on its own. Qt's queue alone could carry them, but TSan does
/// not see its lock.
class Inbox : public QObject {
    Q_OBJECT

public:
    Inbox();

    /// The action is dropped if its job has been stopped when its turn comes.
    void post(std::stop_token stop, std::function<void()> action);

Q_SIGNALS:
    void posted();

private:
    void runNext();

    std::mutex m_mutex;
    std::queue<std::pair<std::stop_token, std::function<void()>>> m_actions;
};

} // namespace arcscope
