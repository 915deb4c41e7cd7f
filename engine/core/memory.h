#pragma once

#include <cstddef>
#include <optional>

namespace rigscope {

/// How many bytes this process could still get without swapping or being killed. Empty where the system does not say.
[[nodiscard]] std::optional<std::size_t> availableMemory();

} // namespace rigscope
