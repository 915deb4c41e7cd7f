#pragma once

#include "engine/scene/export.h"

namespace rigscope {

/// What an export will hold and what it will not, as phrases such as "2 sockets".
struct ExportSummary {
    std::vector<std::string> included = {};
    std::vector<std::string> leftOut = {};
};

[[nodiscard]] ExportSummary summarizeExport(const Scene& scene, const ExportOptions& options);

/// What the workspace shows but an export with those options does not hold, though they do not say to leave it out.
[[nodiscard]] std::vector<std::string> workspaceOnlyParts(const Workspace& workspace, const ExportOptions& options);

} // namespace rigscope
