#include "app/gui/session/Worker.h"

#include <atomic>

namespace arcscope {

namespace {

/// Qt's pool orders its threads in code that TSan does not see. This makes the same order visible.
void handOver()
{
    static std::atomic<unsigned> count;
    ++count;
}

} // namespace

Worker::Worker()
{
    // One for the newest job, and one for a job that has not yet noticed that it was stopped.
    m_threads.setMaxThreadCount(2);
}

Worker::~Worker()
{
    m_stop.request_stop();
    m_threads.clear();
    m_threads.waitForDone();
    handOver();
}

void Worker::cancel()
{
    m_stop.request_stop();
    m_threads.clear();
    m_progress.reset();
    Q_EMIT progressChanged();
}

void Worker::start(std::string activity, std::function<Ending(const Job&)> work)
{
    m_stop.request_stop();
    m_threads.clear();
    m_stop = {};
    m_progress = Progress{.activity = std::move(activity)};

    std::function<void()> task = [this, stop = m_stop.get_token(), work = std::move(work)] {
        handOver();
        const auto report = [&](const Progress& progress) { post(stop, [this, progress] { m_progress = progress; }); };
        Ending ending;
        try {
            ending = work({.stop = stop, .onProgress = report});
        } catch (const std::exception& error) {
            ending = [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
        }
        post(stop, [this, ending = std::move(ending)] {
            m_progress.reset();
            ending();
        });
        handOver();
    };
    handOver();
    m_threads.start(std::move(task));
    Q_EMIT progressChanged();
}

void Worker::post(const std::stop_token& stop, std::function<void()> action)
{
    m_inbox.post(stop, [this, action = std::move(action)] {
        action();
        Q_EMIT progressChanged();
    });
}

} // namespace arcscope
