#pragma once

#include "app/report/checked_file.h"
#include "engine/core/json.h"

/// The engines' verdicts on each clip, in each of the forms that `check` writes.
namespace rigscope {

[[nodiscard]] Json verdictsJson(std::span<const CheckedFile> files);

/// A line for each file and engine.
void printVerdicts(std::span<const CheckedFile> files);

/// Clips down and engines across. Empty if there are no verdicts.
[[nodiscard]] std::string verdictsHtml(const CheckedFile& checked);

} // namespace rigscope
