#pragma once

#include "engine/io/draft/draft.h"

namespace rigscope::bvh {

/// A skeleton with one clip of that name. Refuses what is no BVH, and names the line.
[[nodiscard]] Draft read(std::string_view bytes, const std::string& clipName);

} // namespace rigscope::bvh
