#include "engine/io/gltf/decompress.h"
#include "engine/io/refusal.h"

#include <draco/compression/decode.h>
#include <tiny_gltf.h>

#include <cstring>
#include <numeric>

namespace rigscope::gltf {
namespace {

constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

template <typename Component>
std::vector<Component> attributeValues(const draco::Mesh& mesh, const draco::PointAttribute& attribute, int width) {
    std::vector<Component> values(std::size_t{mesh.num_points()} * width);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point)
        if (!attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)), static_cast<std::int8_t>(width),
                                    &values[std::size_t{point} * width]))
            refuse("a Draco attribute does not fit its accessor's type");
    return values;
}

/// glTF wants each vertex to start at a multiple of four bytes.
template <typename Component>
int addIntegers(Document& document, const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                const Json& declared) {
    constexpr int perWord = 4 / sizeof(Component);
    const std::string type = declared.at("type");
    const int padded = (componentCount(type) + perWord - 1) / perWord * perWord;
    const int accessor = document.addAccessor(bytesOf(attributeValues<Component>(mesh, attribute, padded)),
                                              declared.at("componentType"), type, mesh.num_points());
    document.json["bufferViews"].back()["byteStride"] = padded * sizeof(Component);
    for (const char* kept : {"normalized", "min", "max"})
        if (declared.contains(kept)) document.json["accessors"][accessor][kept] = declared[kept];
    return accessor;
}

int addAttribute(Document& document, const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                 const Json& declared) {
    switch (declared.at("componentType").get<int>()) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return addIntegers<std::int8_t>(document, mesh, attribute, declared);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return addIntegers<std::uint8_t>(document, mesh, attribute, declared);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return addIntegers<std::int16_t>(document, mesh, attribute, declared);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return addIntegers<std::uint16_t>(document, mesh, attribute, declared);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return addIntegers<std::uint32_t>(document, mesh, attribute, declared);
    default: break;
    }
    const std::string type = declared.at("type");
    return document.addFloats(attributeValues<float>(mesh, attribute, componentCount(type)), type,
                              declared.contains("min"));
}

/// Draco rounds each weight by itself, so sums that were 1 come out a little off. That is not the artist's doing.
void restoreWeightSums(Document& document, const Json& attributes, std::size_t vertexCount) {
    std::vector<char*> sets;
    for (int set = 0; attributes.contains(fmt::format("WEIGHTS_{}", set)); ++set) {
        const std::size_t accessor = attributes[fmt::format("WEIGHTS_{}", set)];
        const Json& entry = document.json["accessors"][accessor];
        if (entry.value("componentType", 0) != TINYGLTF_COMPONENT_TYPE_FLOAT || !entry.contains("bufferView")) return;
        const Json& view = document.json["bufferViews"][entry["bufferView"].get<std::size_t>()];
        std::string& bytes = document.buffers.at(view.at("buffer"));
        if (view.contains("byteOffset") || bytes.size() != vertexCount * 4 * sizeof(float)) return;
        sets.push_back(bytes.data());
    }
    std::vector<float> weights(4 * sets.size());
    for (std::size_t offset = 0; offset < vertexCount * 4 * sizeof(float); offset += 4 * sizeof(float)) {
        for (std::size_t set = 0; set < sets.size(); ++set)
            std::memcpy(&weights[4 * set], sets[set] + offset, 4 * sizeof(float));
        const float sum = std::reduce(weights.begin(), weights.end());
        if (std::abs(sum - 1) > 0.01F) continue;
        for (float& weight : weights) weight /= sum;
        for (std::size_t set = 0; set < sets.size(); ++set)
            std::memcpy(sets[set] + offset, &weights[4 * set], 4 * sizeof(float));
    }
}

void decodePrimitive(Document& document, Json& primitive, const Json& packing) {
    const std::string_view bytes = document.viewBytes(packing.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) refuse("its Draco data is damaged: {}", decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();

    for (const auto& [name, id] : packing.at("attributes").get_ref<const Json::object_t&>()) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        if (!attribute) refuse("the Draco attribute id {} of {} is out of range", id.dump(), name);
        if (!member(primitive, "attributes").contains(name)) continue;
        Json& accessor = primitive["attributes"][name];
        accessor =
            addAttribute(document, mesh, *attribute, Json(document.json["accessors"][accessor.get<std::size_t>()]));
    }
    restoreWeightSums(document, member(primitive, "attributes"), mesh.num_points());
    std::vector<std::uint32_t> indices;
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) indices.push_back(corner.value());
    primitive["indices"] =
        document.addAccessor(bytesOf(indices), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, "SCALAR", indices.size());
    primitive["mode"] = TINYGLTF_MODE_TRIANGLES;
}

} // namespace

void decompressDraco(Document& document, const Progress& progress) {
    for (Json& mesh : elements(document.json, "meshes"))
        for (Json& primitive : elements(mesh, "primitives")) {
            const Json& packing = member(member(primitive, "extensions"), dracoExtension);
            if (packing.is_null()) continue;
            advanceOrCancel(progress, 0.25F);
            decodePrimitive(document, primitive, packing);
            primitive["extensions"].erase(dracoExtension);
            if (primitive["extensions"].empty()) primitive.erase("extensions");
            document.markUnpacked(dracoExtension);
        }
}

} // namespace rigscope::gltf
