#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace rigscope {

void parallelFor(std::size_t count, const std::function<void(std::size_t index)>& work) {
    thread_local bool isSharingCores = false;
    const std::size_t threads = isSharingCores ? 1 : std::min<std::size_t>(std::thread::hardware_concurrency(), count);
    if (threads <= 1) {
        for (std::size_t index = 0; index < count; ++index) work(index);
        return;
    }
    std::atomic<std::size_t> next = 0;
    const auto takeWork = [&] {
        isSharingCores = true;
        try {
            for (std::size_t index = next++; index < count; index = next++) work(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers;
    while (workers.size() < threads) workers.push_back(std::async(std::launch::async, takeWork));
    for (std::future<void>& worker : workers) worker.get();
}

} // namespace rigscope
