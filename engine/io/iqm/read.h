#pragma once

#include "engine/io/draft/draft.h"

namespace rigscope::iqm {

/// Reads an Inter-Quake Model of version 2: a mesh, clips, or both. The joints of a file that has poses but no joints
/// have no names.
[[nodiscard]] Draft read(std::string_view bytes);

} // namespace rigscope::iqm
