#include "app/gui/inbox/Inbox.h"

namespace arcscope {

Inbox::Inbox()
{
    connect(this, &Inbox::posted, this, &Inbox::runNext, Qt::QueuedConnection);
}

void Inbox::post(std::stop_token stop, std::function<void()> action)
{
    const std::scoped_lock lock(m_mutex);
    m_actions.emplace(std::move(stop), std::move(action));
    Q_EMIT posted();
}

void Inbox::runNext()
{
    std::unique_lock lock(m_mutex);
    const auto [stop, action] = std::move(m_actions.front());
    m_actions.pop();
    lock.unlock();
    if (!stop.stop_requested())
        action();
}

} // namespace arcscope
