#pragma once

#include "engine/scene/compose.h"

namespace rigscope {

/// The character at the finding's clip and time, with its bone and its vertices lit. For joints in another order, the
/// clip bound by name beside the clip bound by index. Empty for a finding that points at nothing to see.
[[nodiscard]] std::optional<Frame> composeFinding(const Scene& scene, const Finding& finding);

/// The character at the note's clip and time, with its bone marked. What is gone since is left out.
[[nodiscard]] Frame composeNote(const Scene& scene, const Note& note);

} // namespace rigscope
