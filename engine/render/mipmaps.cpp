#include "engine/render/mipmaps.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace rigscope {
namespace {

struct SrgbTables {
    static constexpr int steps = 8192;

    std::array<int, 256> toLinear{};
    std::array<std::uint8_t, steps + 1> toSrgb{};

    SrgbTables() {
        for (int i = 0; i < 256; ++i)
            toLinear[i] = static_cast<int>(std::lround(steps * glm::convertSRGBToLinear(glm::vec3(i / 255.0)).r));
        for (int i = 0; i <= steps; ++i)
            toSrgb[i] = std::lround(255 * glm::convertLinearToSRGB(glm::vec3(static_cast<double>(i) / steps)).r);
    }
};

} // namespace

Image halved(const Image& image, bool isColor) {
    static const SrgbTables tables;
    Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
    half.rgba.resize(std::size_t{4} * half.width * half.height);
    const std::size_t right = image.width > 1 ? 4 : 0;
    const std::size_t down = image.height > 1 ? std::size_t{4} * image.width : 0;
    std::uint8_t* out = half.rgba.data();
    for (int y = 0; y < half.height; ++y)
        for (int x = 0; x < half.width; ++x)
            for (int channel = 0; channel < 4; ++channel) {
                const std::uint8_t* in = &image.rgba[2 * (y * down + x * right) + channel];
                const auto& linear = tables.toLinear;
                *out++ = isColor && channel < 3 ? tables.toSrgb[(linear[*in] + linear[in[right]] + linear[in[down]] +
                                                                 linear[in[down + right]] + 2) /
                                                                4]
                                                : (*in + in[right] + in[down] + in[down + right] + 2) / 4;
            }
    return half;
}

} // namespace rigscope
