#include "core/support/Parallel.h"

#include <llvm/Support/Threading.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace arcscope {

std::size_t coreCount()
{
    return llvm::hardware_concurrency().compute_thread_count();
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work)
{
    const auto threadCount = std::min(count, coreCount());
    // Long loops are taken in batches, so that the threads do not fight over the counter.
    const std::size_t batch = 1 + count / 4096;

    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::size_t failedAt = count;
    std::exception_ptr failure;

    const auto loop = [&] {
        for (std::size_t index = 0; (index = next.fetch_add(batch)) < count;) {
            try {
                for (const std::size_t end = std::min(count, index + batch); index < end; ++index)
                    work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedAt) {
                    failedAt = index;
                    failure = std::current_exception();
                }
            }
        }
    };

    {
        std::vector<std::jthread> others;
        for (std::size_t i = 1; i < threadCount; ++i)
            others.emplace_back(loop);
        loop();
    }
    if (failure)
        std::rethrow_exception(failure);
}

void parallelText(std::size_t count, const std::function<void(std::size_t, std::string&)>& make,
                  const std::function<void(std::string_view)>& take)
{
    const std::size_t round = 8 * coreCount();
    std::vector<std::string> making;
    std::vector<std::string> made;
    for (std::size_t first = 0; first < count; first += round, making.swap(made)) {
        making.resize(std::min(round, count - first));
        const std::size_t takers = made.empty() ? 0 : 1;
        parallelFor(takers + making.size(), [&](std::size_t task) {
            if (task < takers) {
                std::ranges::for_each(made, take);
                return;
            }
            making[task - takers].clear();
            make(first + task - takers, making[task - takers]);
        });
    }
    std::ranges::for_each(made, take);
}

} // namespace arcscope
