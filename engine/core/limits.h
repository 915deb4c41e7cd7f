#pragma once

#include <cstddef>

/// Bounds on what a file may ask for, so that a small file cannot claim all memory. Listed in docs/formats.md.
namespace rigscope::limits {

constexpr std::size_t fileBytes = std::size_t{2} << 30;
constexpr std::size_t decodedBytes = std::size_t{4} << 30; ///< All geometry and keys of one file.
constexpr std::size_t arrayElements = 50'000'000;          ///< Vertices, indices or keys in one array.
constexpr std::size_t arrayNumbers = 4 * arrayElements;    ///< In one array of an FBX or Collada file.
constexpr std::size_t boneListBytes = std::size_t{1} << 20;
constexpr std::size_t nodes = 250'000;
constexpr std::size_t skinJoints = 65'536;
constexpr std::size_t morphTargets = 65'536;
constexpr std::size_t triangles = 50'000'000; ///< In one picture. More are drawn only after a warning.
constexpr int jsonDepth = 200;
constexpr int recordDepth = 200; ///< Of FBX records.
constexpr int imageSide = 16'384;
constexpr std::size_t imageBytes = std::size_t{4} << 30; ///< All decoded images of one file.
constexpr int pictureSide = 8'192;                       ///< Of a picture that is drawn.

/// What the import process may use. Both grow with the size of the file.
constexpr int importSeconds = 20;
constexpr int importSecondsPerMiB = 1;
constexpr std::size_t importMemory = std::size_t{2} << 30;
constexpr std::size_t importMemoryPerByte = 200;
constexpr std::size_t importMemoryAtMost = std::size_t{16} << 30;

} // namespace rigscope::limits
