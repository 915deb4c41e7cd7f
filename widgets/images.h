#pragma once

#include "engine/model/material.h"

#include <QBuffer>
#include <QImage>

namespace rigscope {

[[nodiscard]] inline QImage toQImage(const Image& image) {
    return QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBA8888).copy();
}

[[nodiscard]] inline QByteArray toPng(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    return png.data();
}

} // namespace rigscope
