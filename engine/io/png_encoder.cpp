#include "engine/io/image_codec.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>

namespace {

/// stb's own compressor takes longer than drawing the picture does.
unsigned char* compressForStb(unsigned char* data, int size, int* compressedSize, int /*quality*/) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(2), &libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    auto* compressed = static_cast<unsigned char*>(std::malloc(room));
    if (compressed)
        *compressedSize = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, compressed, room));
    return compressed;
}

} // namespace

#define STBIW_ZLIB_COMPRESS compressForStb
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace rigscope {

std::string encodePng(const Image& image) {
    // Trying all five filters on every row takes twice as long, for a file a few percent smaller.
    constexpr int upFilter = 2;
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = upFilter;
    std::string bytes;
    const auto appendTo = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(appendTo, &bytes, image.width, image.height, 4, image.rgba.data(), 0);
    return bytes;
}

} // namespace rigscope
