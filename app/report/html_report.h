#pragma once

#include "app/report/checked_file.h"
#include "engine/render/offscreen.h"

#include <span>

namespace rigscope {

/// One page that needs no other file: a summary, then each file with its marks, notes and findings, and pictures of
/// them. The files are read again for the pictures. Without a graphics driver the page says so, and has none.
[[nodiscard]] std::string formatHtmlReport(std::span<const CheckedFile> files,
                                           const OffscreenRenderer::Source& makeRenderer);

} // namespace rigscope
