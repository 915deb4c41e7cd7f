#pragma once

#include "engine/core/limits.h"
#include "engine/core/result.h"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// The way from text to a path: on Windows, `path(text)` would take it to be in a code page. `path.string()` is UTF-8
/// in a program that is built as docs/installing.md says.
[[nodiscard]] std::filesystem::path utf8Path(std::string_view text);
[[nodiscard]] std::vector<std::filesystem::path> utf8Paths(std::span<const std::string> texts);

/// A name for a file beside that one: its stem, and then `ending`.
[[nodiscard]] std::filesystem::path withEnding(const std::filesystem::path& file, std::string_view ending);

/// The bytes of a regular file. Folders, devices and pipes are refused without being opened.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& file, std::size_t maxBytes = limits::fileBytes);

/// Replaces `file` in one step: whatever happens, it holds either all of its old bytes or all of the new.
[[nodiscard]] Result<> writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

/// Whether both paths lead to one existing file, through links too.
[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Whether `path` is `folder` or lies somewhere under it, going by their names alone.
[[nodiscard]] bool liesIn(const std::filesystem::path& path, const std::filesystem::path& folder);

/// `path` made absolute and free of "." and "..". Links keep their names.
[[nodiscard]] std::filesystem::path absolutePath(const std::filesystem::path& path);

/// The extension in lower case, with its dot.
[[nodiscard]] std::string extensionOf(const std::filesystem::path& file);

} // namespace rigscope
