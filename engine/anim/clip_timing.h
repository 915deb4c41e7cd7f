#pragma once

#include "engine/anim/clip.h"

#include <optional>
#include <vector>

namespace rigscope {

constexpr double defaultFrameRate = 30;

/// The frame rate that the clip's keys lie on. Sparse keys that fit several rates give the most usual one.
[[nodiscard]] double detectFrameRate(const Clip& clip);

/// The distinct key times of one node, or of all, in order.
[[nodiscard]] std::vector<float> keyTimes(const Clip& clip, std::optional<int> node = {});

} // namespace rigscope
