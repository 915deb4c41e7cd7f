#pragma once

#include "app/report/checked_file.h"

#include <span>
#include <string>

namespace rigscope {

/// One test case for each file. Findings from `failOn` up fail it, and an unreadable file is its error.
[[nodiscard]] std::string formatJunit(std::span<const CheckedFile> files, Severity failOn);

} // namespace rigscope
