#pragma once

#include "app/gui/inbox/Inbox.h"
#include "core/support/Job.h"

#include <QObject>
#include <QThreadPool>

#include <optional>

namespace arcscope {

/// Runs one kind of job in the background. The newest request wins: older ones are stopped and deliver nothing.
/// Use it from the GUI thread only. Its destructor stops the job and waits for it.
class Worker : public QObject {
    Q_OBJECT

public:
    Worker();
    ~Worker() override;

    /// `work(job)` runs on another thread, so it must own all that it reads. `deliver(result)` runs on this one.
    template <class Work, class Deliver> void replace(std::string activity, Work work, Deliver deliver)
    {
        start(std::move(activity), [work = std::move(work), deliver = std::move(deliver)](const Job& job) -> Ending {
            return [result = work(job), deliver] { deliver(result); };
        });
    }

    void cancel();

    /// Empty when no job runs.
    const std::optional<Progress>& progress() const { return m_progress; }

Q_SIGNALS:
    void progressChanged();
    void failed(const QString& message);

private:
    using Ending = std::function<void()>;

    void start(std::string activity, std::function<Ending(const Job&)> work);
    void post(const std::stop_token& stop, std::function<void()> action);

    Inbox m_inbox;
    QThreadPool m_threads;
    std::stop_source m_stop;
    std::optional<Progress> m_progress;
};

} // namespace arcscope
