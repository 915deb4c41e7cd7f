#pragma once

#include "engine/view/colors.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace rigscope {

enum class Lighting : std::uint8_t { studio, daylight, sunset, flat };
enum class Backdrop : std::uint8_t { slate, black, grey, white, transparent };
enum class ToneMapping : std::uint8_t { neutral, agx, none };
enum class SurfaceView : std::uint8_t {
    shaded,
    baseColor,
    normals,
    uvs,
    influences,
    roughness,
    metallic,
    occlusion,
    alpha
};

/// The words for them on the command line and in the settings.
inline constexpr std::array lightingNames = {"studio", "daylight", "sunset", "flat"};
inline constexpr std::array backdropNames = {"slate", "black", "grey", "white", "transparent"};
inline constexpr std::array toneMappingNames = {"neutral", "agx", "none"};
inline constexpr std::array surfaceViewNames = {"shaded",    "base-color", "normals",   "uvs",  "influences",
                                                "roughness", "metallic",   "occlusion", "alpha"};

struct Look {
    Lighting lighting = Lighting::studio;
    Backdrop backdrop = Backdrop::slate;
    SurfaceView surface = SurfaceView::shaded;
    ToneMapping toneMapping = ToneMapping::neutral;
    float exposure = 0;            ///< In stops, within ±mostStops.
    float rotation = 0;            ///< Of the lighting about the up axis, in degrees.
    bool showsEnvironment = false; ///< Blurred, in place of any backdrop but a transparent one.

    static constexpr float mostStops = 20;

    bool operator==(const Look&) const = default;
};

/// In sRGB.
struct BackdropColors {
    glm::vec4 background;
    glm::vec4 ground;
    glm::vec4 gridLines;
};

constexpr BackdropColors colorsOf(Backdrop backdrop) {
    using colors::fromHex;
    switch (backdrop) {
    case Backdrop::slate: return {colors::background, fromHex(0x4C525D), fromHex(0x7F8590)};
    case Backdrop::black: return {fromHex(0x000000), fromHex(0x25272C), fromHex(0x50535A)};
    case Backdrop::grey: return {fromHex(0x808388), fromHex(0x989BA1), fromHex(0xBFC2C7)};
    case Backdrop::white: return {fromHex(0xF6F7F9), fromHex(0xD9DCE2), fromHex(0xA4A9B3)};
    case Backdrop::transparent: break;
    }
    return {glm::vec4(0), glm::vec4(0), glm::vec4(0)};
}

/// For 0 to 4 influences, then for more. They differ in lightness as well as in hue.
inline constexpr std::array influenceColors = {colors::fromHex(0x5A6070), colors::fromHex(0x3F51B5),
                                               colors::fromHex(0x2A9DB5), colors::fromHex(0x7FD6A4),
                                               colors::fromHex(0xF7EC7A), colors::wrong};

} // namespace rigscope
