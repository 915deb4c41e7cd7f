#pragma once

#include "engine/core/result.h"
#include "engine/model/material.h"

#include <string>
#include <string_view>

namespace rigscope {

/// Decodes PNG, JPEG, WebP, TGA or BMP.
[[nodiscard]] Result<Image> decodeImage(std::string_view bytes);

/// Its width and height, from its header alone. Fails as decodeImage does on that.
[[nodiscard]] Result<glm::ivec2> imageSizeOf(std::string_view bytes);

[[nodiscard]] std::string encodePng(const Image& image);
/// As JPEG or WebP if `mimeType` says so, and otherwise as PNG.
[[nodiscard]] std::string encodeImage(const Image& image, std::string_view mimeType);

/// Scaled so that its longer side is `largest` pixels, which must be above 0. A colour image is sRGB, with alpha.
[[nodiscard]] Image shrunk(const Image& image, int largest, bool isColour);

/// Such as "image/png", judged by the content. Empty if it is none that glTF or its extensions allow.
[[nodiscard]] std::string_view imageMimeType(std::string_view bytes);

} // namespace rigscope
