#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace rigscope::gltf {

using Json = nlohmann::json;

constexpr std::uint32_t jsonChunk = 0x4E4F534A;
constexpr std::uint32_t binaryChunk = 0x004E4942;

/// A glTF file's JSON as it was written, with the bytes of its buffers. Export edits this rather than rebuilding it
/// from a Model, so that extras and extensions survive.
struct Document {
    std::filesystem::path file = {};
    Json json = Json::object();
    std::vector<std::string> buffers = {};
    std::vector<std::filesystem::path> bufferFiles = {};
    std::vector<std::string> unpackedExtensions = {}; ///< The compression that reading undid.
    std::string jsonText = {};                        ///< What `json` was parsed from.
    std::vector<std::string> requiredAsWritten = {};  ///< The required extensions, with that compression.
    bool isChanged = false;     ///< Reading has repaired `json`, so that `jsonText` is out of date.
    bool hasStrayBytes = false; ///< Its text was not valid UTF-8.
    std::set<std::pair<int, int>> pointerChannels = {}; ///< The clips and channels that were animation pointers.

    /// Refuses a range that is not wholly inside the buffer.
    [[nodiscard]] std::string_view bytesIn(std::size_t buffer, std::size_t offset, std::size_t length) const;
    [[nodiscard]] std::string_view viewBytes(std::size_t view) const;

    /// Each of these returns the index of what it added.
    int addBuffer(std::string bytes);
    int addView(std::string bytes);
    int addAccessor(std::string bytes, int componentType, std::string_view type, std::size_t count);
    int addFloats(std::span<const float> numbers, std::string_view type, bool withBounds = false);

    /// Takes the name off the lists of used and required extensions.
    void forgetExtension(const std::string& extension);
    /// Does that, and notes it in `unpackedExtensions`.
    void markUnpacked(const std::string& extension);

    /// One GLB with every buffer view in its binary chunk.
    [[nodiscard]] std::string toGlb() const;
};

/// The member, or null if `object` lacks it or is no object.
[[nodiscard]] const Json& member(const Json& object, std::string_view key);

/// The elements of an array member, or none.
[[nodiscard]] std::span<Json> elements(Json& object, std::string_view key);

[[nodiscard]] int pushBack(Json& array, Json element);

/// 3 for "VEC3".
[[nodiscard]] int componentCount(std::string_view type);

template <typename T>
[[nodiscard]] std::string bytesOf(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

} // namespace rigscope::gltf
