#pragma once

#include <functional>

namespace rigscope::test {

/// How often `work` calls operator new on this thread.
[[nodiscard]] int allocationsIn(const std::function<void()>& work);

} // namespace rigscope::test
