#include "engine/io/image_codec.h"

#include "engine/core/limits.h"

// A copy of our own: libdraco exports an older stb_image, which the dynamic linker might pick.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#if defined(__SANITIZE_ADDRESS__) || !defined(NDEBUG)
#define STBI_NO_SIMD // GCC cannot compile its SSE shifts under the sanitizers, or in a debug build.
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#include <stb_image.h>
#undef STB_IMAGE_IMPLEMENTATION
#include <webp/decode.h>

#include <cstring>
#include <limits>
#include <memory>

namespace rigscope {

namespace {

/// stb fills in zeros where a TGA or BMP file ends early, so its reading is watched.
struct WatchedImage {
    std::string_view rest;
    bool endedEarly = false;

    static int read(void* user, char* out, int size) {
        auto& self = *static_cast<WatchedImage*>(user);
        std::memset(out, 0, size);
        const auto count = static_cast<int>(self.rest.copy(out, size));
        self.rest.remove_prefix(count);
        // Filling its buffer, stb asks for more than it needs.
        self.endedEarly |= count < size && (count == 0 || size != sizeof stbi__context::buffer_start);
        return count;
    }

    static void skip(void* user, int count) {
        std::string_view& bytes = static_cast<WatchedImage*>(user)->rest;
        bytes.remove_prefix(std::min<std::size_t>(count, bytes.size()));
    }

    static int isAtEnd(void* user) { return static_cast<WatchedImage*>(user)->rest.empty() ? 1 : 0; }

    std::uint8_t* load(Image& image) {
        static constexpr stbi_io_callbacks callbacks = {read, skip, isAtEnd};
        return stbi_load_from_callbacks(&callbacks, this, &image.width, &image.height, nullptr, 4);
    }
};

int lengthForStb(std::string_view bytes) {
    return static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
}

} // namespace

Result<glm::ivec2> imageSizeOf(std::string_view bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    glm::ivec2 size(0);
    if (WebPGetInfo(data, bytes.size(), &size.x, &size.y) == 0 &&
        stbi_info_from_memory(data, lengthForStb(bytes), &size.x, &size.y, nullptr) == 0)
        return fail("it is not a PNG, JPEG, WebP, TGA or BMP image");
    // A BMP may run downwards.
    if (size.y < 0) size.y = -std::max(size.y, -std::numeric_limits<int>::max());
    if (size.x > limits::imageSide || size.y > limits::imageSide)
        return fail("at {} by {} pixels it is over the limit of {} a side", size.x, size.y, limits::imageSide);
    return glm::max(size, 0);
}

Result<Image> decodeImage(std::string_view bytes) {
    const Result<glm::ivec2> sides = imageSizeOf(bytes);
    if (!sides) return errorOf(sides);
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const int size = lengthForStb(bytes);
    Image image{sides->x, sides->y};
    const bool isWebp = WebPGetInfo(data, bytes.size(), nullptr, nullptr) != 0;
    // Runs of TGA pack at most 128 pixels in two bytes, and BMP packs less.
    const bool isWatched = imageMimeType(bytes).empty();
    if (isWatched && std::size_t{1} * image.width * image.height > 64 * bytes.size())
        return fail("the image is damaged or cut short");

    WatchedImage watched{bytes};
    const auto loadWithStb = [&] {
        return isWatched ? watched.load(image)
                         : stbi_load_from_memory(data, size, &image.width, &image.height, nullptr, 4);
    };
    using Pixels = std::unique_ptr<std::uint8_t, void (*)(void*)>;
    const Pixels pixels = isWebp ? Pixels(WebPDecodeRGBA(data, bytes.size(), &image.width, &image.height), &WebPFree)
                                 : Pixels(loadWithStb(), &stbi_image_free);
    if (!pixels || watched.endedEarly || image.width < 1 || image.height < 1)
        return fail("the image is damaged or cut short");
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

std::string_view imageMimeType(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) return "image/webp";
    if (bytes.starts_with("\xABKTX 20")) return "image/ktx2";
    return {};
}

} // namespace rigscope
