#pragma once

#include "engine/core/bone_names.h"

#include <glm/glm.hpp>

#include <array>

/// Colours with a meaning, shared by the viewport and the panels. They are sRGB, as they appear on screen.
namespace rigscope::colors {

constexpr glm::vec4 fromHex(unsigned rgb) {
    return {static_cast<float>(rgb >> 16) / 255, static_cast<float>(rgb >> 8 & 0xFF) / 255,
            static_cast<float>(rgb & 0xFF) / 255, 1};
}

// Blue and orange stay apart under every common kind of colour blindness.
constexpr glm::vec4 left = fromHex(0x5AB0FF);
constexpr glm::vec4 right = fromHex(0xFFA052);
constexpr glm::vec4 middle = fromHex(0xD5D9E0);
constexpr glm::vec4 selected = fromHex(0xF4F06A);
constexpr glm::vec4 wrong = fromHex(0xFF4F7B);
constexpr glm::vec4 ghostA = fromHex(0x4FD6C0);
constexpr glm::vec4 ghostB = fromHex(0xC08CFF);
constexpr glm::vec4 background = fromHex(0x272A31);
inline constexpr std::array axes = {fromHex(0xF25F68), fromHex(0x7FD35B), fromHex(0x5C92FF)};

constexpr glm::vec4 ofSide(Side side) {
    if (side == Side::none) return middle;
    return side == Side::left ? left : right;
}

constexpr glm::vec4 withAlpha(const glm::vec4& color, float alpha) {
    return {color.x, color.y, color.z, alpha};
}

/// A clip's colour wherever it is blended. Neighbours in the list are far apart in hue.
inline glm::vec4 ofClip(int clip) {
    const float hue = 0.47F + 0.381966F * static_cast<float>(clip);
    const glm::vec3 pure =
        glm::clamp(glm::abs(glm::fract(hue + glm::vec3(1, 2.F / 3, 1.F / 3)) * 6.F - 3.F) - 1.F, 0.F, 1.F);
    return {glm::mix(glm::vec3(0.95F), pure * 0.9F, 0.58F), 1};
}

} // namespace rigscope::colors
