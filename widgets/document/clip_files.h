#pragma once

#include "widgets/document/file_batch.h"

namespace rigscope {

/// Adds a batch's models to the workspace as clip files, and says how they play. Those in `retargeted` are retargeted.
/// With `openInstead`, the notice offers to take the step back and do that.
void addAsClips(Editor& editor, const FileBatch& batch, const std::set<std::filesystem::path>& retargeted,
                const std::function<void()>& openInstead = {});

/// Says that those of the shown scene's clip files are retargeted, and offers to undo or to adjust that.
[[nodiscard]] Notice retargetingNotice(Editor& editor, const std::set<std::filesystem::path>& files);

/// Measures the first clip of those retargeted files in the background, and if its arms sink into the body, says so.
void offerToClearArms(Editor& editor, const std::set<std::filesystem::path>& files);

/// The place of a clip file among the character's sources; 0, the character's own, if it is none of them.
[[nodiscard]] int sourceIndexOf(const Editor& editor, const std::filesystem::path& file);

} // namespace rigscope
