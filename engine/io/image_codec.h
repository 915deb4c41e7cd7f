#pragma once

#include "engine/core/result.h"
#include "engine/model/material.h"

#include <string>
#include <string_view>

namespace rigscope {

/// Decodes PNG, JPEG, WebP, TGA or BMP.
[[nodiscard]] Result<Image> decodeImage(std::string_view bytes);

[[nodiscard]] std::string encodePng(const Image& image);

/// Such as "image/png", judged by the content. Empty if it is none that glTF or its extensions allow.
[[nodiscard]] std::string_view imageMimeType(std::string_view bytes);

} // namespace rigscope
