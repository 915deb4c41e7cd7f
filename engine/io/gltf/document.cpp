#include "engine/io/gltf/document.h"

#include "engine/io/gltf/codes.h"
#include "engine/io/refusal.h"

#include <algorithm>
#include <bit>

namespace rigscope::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

void padToFour(std::string& bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

std::string littleEndian(std::size_t number) {
    if (number > UINT32_MAX) refuse("the result is over GLB's limit of 4 GiB");
    return bytesOf(std::vector{static_cast<std::uint32_t>(number)});
}

} // namespace

const Json& member(const Json& object, std::string_view key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::span<Json> elements(Json& object, std::string_view key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_array() ? std::span(found->get_ref<Json::array_t&>()) : std::span<Json>();
}

int pushBack(Json& array, Json element) {
    array.push_back(std::move(element));
    return static_cast<int>(array.size()) - 1;
}

int componentCount(std::string_view type) {
    if (type == "SCALAR") return 1;
    if (type.size() != 4 || type[3] < '2' || type[3] > '4') refuse("'{}' is not an accessor type", type);
    const int side = type[3] - '0';
    return type.starts_with("MAT") ? side * side : side;
}

std::string_view Document::bytesIn(std::size_t buffer, std::size_t offset, std::size_t length) const {
    if (buffer >= buffers.size()) refuse("buffer {} is out of range", buffer);
    const std::string_view bytes = buffers[buffer];
    if (offset > bytes.size() || length > bytes.size() - offset)
        refuse("a buffer view reaches past the end of buffer {}, which has {} bytes", buffer, bytes.size());
    return bytes.substr(offset, length);
}

std::string_view Document::viewBytes(std::size_t view) const {
    const Json& entry = json.at("bufferViews").at(view);
    return bytesIn(entry.at("buffer"), entry.value("byteOffset", std::size_t{0}), entry.at("byteLength"));
}

int Document::addBuffer(std::string bytes) {
    buffers.push_back(std::move(bytes));
    return pushBack(json["buffers"], {{"byteLength", buffers.back().size()}});
}

int Document::addView(std::string bytes) {
    const std::size_t length = bytes.size();
    const int buffer = addBuffer(std::move(bytes));
    return pushBack(json["bufferViews"], {{"buffer", buffer}, {"byteLength", length}});
}

int Document::addAccessor(std::string bytes, int componentType, std::string_view type, std::size_t count) {
    const int view = addView(std::move(bytes));
    return pushBack(json["accessors"],
                    {{"bufferView", view}, {"componentType", componentType}, {"type", type}, {"count", count}});
}

int Document::addFloats(std::span<const float> numbers, std::string_view type, bool withBounds) {
    const std::size_t width = componentCount(type);
    const int accessor =
        addAccessor(bytesOf(std::vector(numbers.begin(), numbers.end())), code::float32, type, numbers.size() / width);
    if (!withBounds || numbers.empty()) return accessor;
    std::vector<float> min(numbers.data(), numbers.data() + width);
    std::vector<float> max = min;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        min[i % width] = std::min(min[i % width], numbers[i]);
        max[i % width] = std::max(max[i % width], numbers[i]);
    }
    json["accessors"][accessor].update({{"min", min}, {"max", max}});
    return accessor;
}

void Document::markUnpacked(const std::string& extension) {
    if (std::ranges::count(unpackedExtensions, extension) > 0) return;
    isChanged = true;
    unpackedExtensions.push_back(extension);
    forgetExtension(extension);
}

void Document::forgetExtension(const std::string& extension) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        if (!member(json, list).is_array()) continue;
        std::erase(json[list].get_ref<Json::array_t&>(), Json(extension));
        if (json[list].empty()) json.erase(list);
    }
}

std::string Document::toGlb() const {
    Json packed = json;
    std::string binary;
    std::size_t index = 0;
    for (Json& view : elements(packed, "bufferViews")) {
        view.update({{"buffer", 0}, {"byteOffset", binary.size()}});
        binary += viewBytes(index++);
        padToFour(binary, '\0');
    }
    packed.erase("buffers");
    if (!binary.empty()) packed["buffers"].push_back({{"byteLength", binary.size()}});

    std::string text = packed.dump(-1, ' ', false, Json::error_handler_t::replace);
    padToFour(text, ' ');
    std::string chunks = littleEndian(text.size()) + littleEndian(jsonChunk) + text;
    if (!binary.empty()) chunks += littleEndian(binary.size()) + littleEndian(binaryChunk) + binary;
    return "glTF" + littleEndian(2) + littleEndian(12 + chunks.size()) + chunks;
}

} // namespace rigscope::gltf
