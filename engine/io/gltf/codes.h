#pragma once

/// The numbers that glTF takes over from OpenGL.
namespace rigscope::gltf::code {

constexpr int int8 = 5120;
constexpr int uint8 = 5121;
constexpr int int16 = 5122;
constexpr int uint16 = 5123;
constexpr int uint32 = 5125;
constexpr int float32 = 5126;

constexpr int points = 0;
constexpr int lines = 1;
constexpr int lineLoop = 2;
constexpr int lineStrip = 3;
constexpr int triangles = 4;
constexpr int triangleStrip = 5;
constexpr int triangleFan = 6;

constexpr int nearest = 9728;
constexpr int linear = 9729;
constexpr int nearestMipmapNearest = 9984;
constexpr int linearMipmapLinear = 9987;

constexpr int repeat = 10497;
constexpr int clampToEdge = 33071;
constexpr int mirroredRepeat = 33648;

constexpr int vertexBuffer = 34962;
constexpr int indexBuffer = 34963;

} // namespace rigscope::gltf::code
