#pragma once

#include "core/support/Files.h"

#include <QIODevice>

#include <exception>

namespace arcscope {

/// Lets Qt's writers fill a Sink. Exceptions must not pass through them, so the first waits for `finish`.
class SinkDevice : public QIODevice {
public:
    explicit SinkDevice(const Sink& sink) : m_sink(sink) { QIODevice::open(WriteOnly | Unbuffered); }

    void finish() const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override
    {
        try {
            if (!m_failure)
                m_sink({data, static_cast<std::size_t>(size)});
        } catch (...) {
            m_failure = std::current_exception();
        }
        return size;
    }

private:
    const Sink& m_sink;
    std::exception_ptr m_failure;
};

} // namespace arcscope
