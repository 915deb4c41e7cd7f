#pragma once

#include "engine/model/material.h"

namespace rigscope {

/// The next smaller mipmap. Colours are averaged as light, not as sRGB numbers, which would darken them.
/// glGenerateMipmap does the same, but a software driver first spends 0.1 s compiling shaders for it.
[[nodiscard]] Image halved(const Image& image, bool isColor);

} // namespace rigscope
