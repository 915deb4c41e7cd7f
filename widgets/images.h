#pragma once

#include "engine/model/material.h"

#include <QImage>

namespace rigscope {

[[nodiscard]] inline QImage toQImage(const Image& image) {
    return QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBA8888).copy();
}

} // namespace rigscope
