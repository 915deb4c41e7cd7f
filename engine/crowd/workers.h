#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace rigscope {

/// A number of threads, the caller's among them, that share loops.
class Workers {
public:
    /// No more than there are cores; 0 takes them all.
    explicit Workers(int threads = 1);
    Workers(Workers&& other) noexcept;
    Workers& operator=(Workers&& other) noexcept;
    ~Workers();

    [[nodiscard]] static int cores();
    [[nodiscard]] int threads() const { return threads_; }

    /// Calls `work(first, last, thread)` for runs that cover 0 to `count`, and returns when all are done. Each run
    /// starts at a multiple of `grain`. No two that go on at once have the same `thread`, which is below threads().
    template <typename Work>
    void share(std::size_t count, std::size_t grain, const Work& work) const {
        // By reference, because a std::function would allocate for a larger lambda.
        run(count, grain, std::cref(work));
    }

private:
    struct Arena;

    void run(std::size_t count, std::size_t grain,
             const std::function<void(std::size_t, std::size_t, int)>& work) const;

    int threads_;
    std::unique_ptr<Arena> arena_;
};

} // namespace rigscope
