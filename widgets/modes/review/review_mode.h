#pragma once

#include "widgets/modes/mode_descriptor.h"

namespace rigscope {

constexpr Mode reviewMode{.name = "Review", .posesByHand = false, .comparesVersions = true};

[[nodiscard]] ModeDescriptor describeReviewMode();

} // namespace rigscope
