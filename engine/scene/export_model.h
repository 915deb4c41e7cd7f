#pragma once

#include "engine/scene/export.h"

namespace rigscope {

/// The character's model with what export adds to it or leaves out of it. Its clips are `clips`, which must fit the
/// character. With nothing to add or leave out, it is not repacked.
[[nodiscard]] Result<Model> modelToExport(const Scene& scene, const ExportOptions& options, std::span<const Clip> clips,
                                          Findings& warnings);

} // namespace rigscope
