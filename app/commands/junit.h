#pragma once

#include "engine/scene/workspace.h"

#include <span>
#include <string>

namespace rigscope {

struct CheckedFile {
    std::filesystem::path file;
    Findings findings = {};
    std::size_t muted = 0;
    std::optional<Workspace> workspace = {}; ///< Kept only for a report with pictures.
};

/// One test case for each file. Findings from `failOn` up fail it, and an unreadable file is its error.
[[nodiscard]] std::string formatJunit(std::span<const CheckedFile> files, Severity failOn);

} // namespace rigscope
