#pragma once

#include <cstddef>

/// Bounds on what a file may ask for, so that a small file cannot claim all memory. Listed in docs/formats.md.
namespace rigscope::limits {

constexpr std::size_t fileBytes = std::size_t{2} << 30;
constexpr std::size_t decodedBytes = std::size_t{4} << 30; ///< All geometry and keys of one file.
constexpr std::size_t arrayElements = 50'000'000;          ///< Vertices, indices or keys in one array.
constexpr std::size_t boneListBytes = std::size_t{1} << 20;
constexpr std::size_t skinJoints = 65'536;
constexpr std::size_t morphTargets = 65'536;
constexpr int jsonDepth = 200;
constexpr int imageSide = 16'384;
constexpr int pictureSide = 8'192; ///< Of a picture that is drawn.

} // namespace rigscope::limits
