#pragma once

#include "engine/core/result.h"

#include <string>
#include <vector>

namespace rigscope {

/// Shows the window with those files, or with the sample, until it is closed. Fails if there is no display.
[[nodiscard]] Result<> runWindow(char* program, const std::vector<std::string>& files);

} // namespace rigscope
