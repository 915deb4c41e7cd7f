#include "engine/crowd/workers.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace rigscope {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads)
    : threads_(threads > 0 ? std::min(threads, cores()) : cores()),
      arena_(threads_ > 1 ? std::make_unique<Arena>(threads_) : nullptr) {}

Workers::Workers(Workers&& other) noexcept = default;
Workers& Workers::operator=(Workers&& other) noexcept = default;
Workers::~Workers() = default;

int Workers::cores() {
    return tbb::info::default_concurrency();
}

void Workers::run(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t, int)>& work) const {
    if (!arena_ || count <= grain) {
        work(0, count, 0);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    arena_->execute([&] {
        tbb::parallel_for(Range(0, (count + grain - 1) / grain), [&](const Range& grains) {
            work(grains.begin() * grain, std::min(grains.end() * grain, count),
                 tbb::this_task_arena::current_thread_index());
        });
    });
}

} // namespace rigscope
