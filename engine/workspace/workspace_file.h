#pragma once

#include "engine/workspace/workspace.h"

#include <filesystem>

namespace rigscope {

/// The newest format. A workspace that needs nothing new is written in an older one.
constexpr int workspaceVersion = 3;
constexpr std::string_view workspaceExtension = ".rigscope";

[[nodiscard]] bool isWorkspaceFile(const std::filesystem::path& file);

/// Refuses a file of a newer version. The files that it refers to need not exist.
[[nodiscard]] Result<Workspace> readWorkspace(const std::filesystem::path& file);

/// Writes atomically, with paths relative to `file`. Refuses to replace a file of a newer version, or one of the
/// workspace's own models.
[[nodiscard]] Result<> writeWorkspace(const Workspace& workspace, const std::filesystem::path& file);

} // namespace rigscope
