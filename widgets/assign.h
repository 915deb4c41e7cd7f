#pragma once

#include <type_traits>
#include <utility>

namespace rigscope {

/// Assigns, and returns whether that changed anything.
template <typename T>
[[nodiscard]] bool assignChanges(T& target, std::type_identity_t<T> value) {
    if (target == value) return false;
    target = std::move(value);
    return true;
}

} // namespace rigscope
