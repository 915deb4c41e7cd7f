#include "engine/core/limits.h"
#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/decompress.h"
#include "engine/io/gltf/json_values.h"
#include "engine/io/process/ask_importer.h"

#include <cstring>
#include <numeric>

namespace rigscope::gltf {
namespace {

constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

/// A compressed primitive, and the names of the attributes that are asked for, in the request's order.
struct PackedPrimitive {
    Json& primitive;
    std::vector<std::string> names = {};
};

Json declaredAccessor(const Document& document, const Json& primitive, const std::string& name) {
    return document.json.at("accessors").at(primitive.at("attributes").at(name).get<std::size_t>());
}

int componentBytes(int componentType) {
    if (componentType < code::int8 || componentType > code::float32)
        refuse("the component type {} of a Draco attribute is not one of glTF's", componentType);
    // The codes come in pairs, signed and unsigned.
    return std::min(1 << (componentType - code::int8) / 2, 4);
}

DracoRequest requestFor(const Document& document, PackedPrimitive& packed) {
    const Json& packing = packed.primitive["extensions"][dracoExtension];
    DracoRequest request{std::string(document.viewBytes(packing.at("bufferView")))};
    for (const auto& [name, id] : packing.at("attributes").get_ref<const Json::object_t&>()) {
        if (!member(packed.primitive, "attributes").contains(name)) continue;
        const Json declared = declaredAccessor(document, packed.primitive, name);
        const int componentType = declared.at("componentType");
        // glTF wants each vertex to start at a multiple of four bytes.
        const int perWord = 4 / componentBytes(componentType);
        const int width = componentCount(declared.at("type").get<std::string>());
        request.attributes.push_back({id, componentType, (width + perWord - 1) / perWord * perWord});
        packed.names.push_back(name);
    }
    return request;
}

int addAttribute(Document& document, std::string bytes, std::size_t vertexCount, const DracoAttribute& asked,
                 const Json& declared) {
    const std::size_t stride = std::size_t{1} * asked.width * componentBytes(asked.componentType);
    if (bytes.size() != vertexCount * stride) refuse("the importer's reply is damaged");
    const std::string type = declared.at("type");
    if (asked.componentType == code::float32) {
        std::vector<float> numbers(bytes.size() / sizeof(float));
        std::ranges::copy(bytes, reinterpret_cast<char*>(numbers.data()));
        return document.addFloats(numbers, type, declared.contains("min"));
    }
    const int accessor = document.addAccessor(std::move(bytes), asked.componentType, type, vertexCount);
    document.json["bufferViews"].back()["byteStride"] = stride;
    for (const char* kept : {"normalized", "min", "max"})
        if (declared.contains(kept)) document.json["accessors"][accessor][kept] = declared[kept];
    return accessor;
}

/// Draco rounds each weight by itself, so sums that were 1 come out a little off. That is not the artist's doing.
void restoreWeightSums(Document& document, const Json& attributes, std::size_t vertexCount) {
    std::vector<char*> sets;
    for (int set = 0; attributes.contains(fmt::format("WEIGHTS_{}", set)); ++set) {
        const std::size_t accessor = attributes[fmt::format("WEIGHTS_{}", set)];
        const Json& entry = document.json["accessors"][accessor];
        if (entry.value("componentType", 0) != code::float32 || !entry.contains("bufferView")) return;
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

void unpack(Document& document, const PackedPrimitive& packed, const DracoRequest& request, DracoMesh mesh) {
    Json& primitive = packed.primitive;
    for (std::size_t i = 0; i < packed.names.size(); ++i)
        primitive["attributes"][packed.names[i]] =
            addAttribute(document, std::move(mesh.attributes.at(i)), mesh.vertexCount, request.attributes[i],
                         declaredAccessor(document, primitive, packed.names[i]));
    restoreWeightSums(document, member(primitive, "attributes"), mesh.vertexCount);
    primitive["indices"] = document.addAccessor(bytesOf(mesh.indices), code::uint32, "SCALAR", mesh.indices.size());
    primitive["mode"] = code::triangles;
    primitive["extensions"].erase(dracoExtension);
    if (primitive["extensions"].empty()) primitive.erase("extensions");
}

} // namespace

void decompressDraco(Document& document, const LoadOptions& options, const Progress& progress) {
    std::vector<PackedPrimitive> packed;
    std::vector<DracoRequest> requests;
    std::size_t requestBytes = 0;
    for (Json& mesh : elements(document.json, "meshes"))
        for (Json& primitive : elements(mesh, "primitives")) {
            if (extensionIn(primitive, dracoExtension).is_null()) continue;
            packed.push_back({primitive});
            requests.push_back(requestFor(document, packed.back()));
            requestBytes += requests.back().bytes.size();
            if (requestBytes > limits::fileBytes)
                refuse("its Draco data is over the limit of {} GiB", limits::fileBytes >> 30);
        }
    if (packed.empty()) return;

    auto meshes = askImporter<std::vector<DracoMesh>>(Job::draco, requests, options, progress);
    for (std::size_t i = 0; i < packed.size(); ++i) unpack(document, packed[i], requests[i], std::move(meshes.at(i)));
    document.markUnpacked(dracoExtension);
}

} // namespace rigscope::gltf
