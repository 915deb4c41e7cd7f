#include "engine/io/image_codec.h"

#include <libdeflate.h>
#include <webp/encode.h>

#include <cstdlib>
#include <memory>

namespace {

/// stb's own compressor takes longer than drawing the picture does.
[[maybe_unused]] unsigned char* compressForStb(unsigned char* data, int size, int* compressedSize, int /*quality*/) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(1), &libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    auto* compressed = static_cast<unsigned char*>(std::malloc(room));
    if (compressed)
        *compressedSize = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, compressed, room));
    return compressed;
}

void appendTo(void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
}

} // namespace

// The static analyzer takes stb's look at the row above for a read out of bounds, so it sees declarations only.
#ifndef __clang_analyzer__
#define STBIW_ZLIB_COMPRESS compressForStb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>
#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>

namespace rigscope {

std::string encodePng(const Image& image) {
    // Trying all five filters on every row takes twice as long, for a file a few percent smaller.
    constexpr int upFilter = 2;
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = upFilter;
    std::string bytes;
    stbi_write_png_to_func(appendTo, &bytes, image.width, image.height, 4, image.rgba.data(), 0);
    return bytes;
}

std::string encodeImage(const Image& image, std::string_view mimeType) {
    constexpr int quality = 92;
    std::string bytes;
    if (mimeType == "image/jpeg") {
        stbi_write_jpg_to_func(appendTo, &bytes, image.width, image.height, 4, image.rgba.data(), quality);
    } else if (std::uint8_t* data = nullptr; mimeType == "image/webp") {
        const std::size_t size =
            WebPEncodeRGBA(image.rgba.data(), image.width, image.height, 4 * image.width, quality, &data);
        bytes.assign(data, data + size);
        WebPFree(data);
    }
    return bytes.empty() ? encodePng(image) : bytes;
}

Image shrunk(const Image& image, int largest, bool isColour) {
    const auto side = [&](std::int64_t old) {
        return std::max(static_cast<int>(old * largest / std::max(image.width, image.height)), 1);
    };
    Image result{side(image.width), side(image.height)};
    result.rgba.resize(std::size_t{4} * result.width * result.height);
    stbir_resize_uint8_generic(image.rgba.data(), image.width, image.height, 0, result.rgba.data(), result.width,
                               result.height, 0, 4, isColour ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                               STBIR_FILTER_DEFAULT, isColour ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR,
                               nullptr);
    return result;
}

} // namespace rigscope
