#include "engine/io/gltf/write_mesh.h"

#include "engine/io/gltf/codes.h"

#include <fmt/format.h>

#include <array>

namespace rigscope::gltf {

Json writePrimitive(Document& document, const Primitive& primitive) {
    Json entry = Json::object();
    writeIndices(document, primitive, entry);
    if (primitive.material >= 0) entry["material"] = primitive.material;
    Json& attributes = entry["attributes"];
    writeAttribute(document, attributes, "POSITION", primitive.positions);
    writeAttribute(document, attributes, "NORMAL", primitive.normals);
    writeAttribute(document, attributes, "TANGENT", primitive.tangents);
    writeAttribute(document, attributes, "COLOR_0", primitive.colors);
    for (std::size_t set = 0; set < primitive.uvSets.size(); ++set)
        writeAttribute(document, attributes, fmt::format("TEXCOORD_{}", set), primitive.uvSets[set]);
    writeInfluences(document, primitive, attributes);
    for (const MorphTarget& target : primitive.morphTargets) {
        writeMorph(document, target, primitive.positions.size(), entry["targets"].emplace_back(Json::object()));
    }
    return entry;
}

void writeIndices(Document& document, const Primitive& primitive, Json& entry) {
    constexpr std::array modes = {code::points, code::lines, code::triangles};
    const std::vector<std::uint32_t>& indices = primitive.indices;
    const bool areShort = primitive.positions.size() <= UINT16_MAX;
    entry["mode"] = modes[static_cast<int>(primitive.topology)];
    entry["indices"] = document.addAccessor(
        areShort ? bytesOf(std::vector<std::uint16_t>(indices.begin(), indices.end())) : bytesOf(indices),
        areShort ? code::uint16 : code::uint32, "SCALAR", indices.size());
    document.json["bufferViews"].back()["target"] = code::indexBuffer;
}

void writeInfluences(Document& document, const Primitive& primitive, Json& attributes) {
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set)
        for (const char* name : {"JOINTS", "WEIGHTS"}) attributes.erase(fmt::format("{}_{}", name, set));
    for (int set = 0; set * 4 < primitive.influencesPerVertex; ++set) {
        attributes[fmt::format("JOINTS_{}", set)] = writeJointSet(document, primitive, set);
        std::vector<glm::vec4> weights(primitive.positions.size(), glm::vec4(0));
        for (std::size_t vertex = 0; vertex < weights.size(); ++vertex)
            for (int i = set * 4; i < std::min(set * 4 + 4, primitive.influencesPerVertex); ++i)
                weights[vertex][i % 4] = primitive.influencesOf(vertex)[i].weight;
        writeAttribute(document, attributes, fmt::format("WEIGHTS_{}", set), weights);
    }
}

void writeAttribute(Document& document, Json& attributes, const std::string& name, std::span<const float> numbers,
                    int width) {
    attributes[name] =
        document.addFloats(numbers, width == 1 ? "SCALAR" : fmt::format("VEC{}", width), name == "POSITION");
    document.json["bufferViews"].back()["target"] = code::vertexBuffer;
}

void writeMorph(Document& document, const MorphTarget& target, std::size_t vertexCount, Json& entry) {
    // glTF wants a target to have something.
    if (target.entryCount() == 0) {
        writeMorph(document, {{glm::vec3(0)}, {}, {0}}, vertexCount, entry);
        return;
    }
    const int indices = target.vertices.empty() ? -1 : document.addView(bytesOf(target.vertices));
    for (const auto& [name, offsets] :
         {std::pair("POSITION", &target.positions), {"NORMAL", &target.normals}, {"TANGENT", &target.tangents}}) {
        if (offsets->empty()) {
            entry.erase(name);
            continue;
        }
        writeAttribute(document, entry, name, *offsets);
        if (indices < 0) continue;
        document.json["bufferViews"].back().erase("target");
        Json& accessor = document.json["accessors"].back();
        accessor["sparse"] = {{"count", offsets->size()},
                              {"indices", {{"bufferView", indices}, {"componentType", code::uint32}}},
                              {"values", {{"bufferView", accessor["bufferView"]}}}};
        accessor.erase("bufferView");
        accessor["count"] = vertexCount;
        if (offsets->size() == vertexCount) continue;
        for (Json& least : elements(accessor, "min")) least = std::min(least.get<float>(), 0.F);
        for (Json& most : elements(accessor, "max")) most = std::max(most.get<float>(), 0.F);
    }
}

int writeJointSet(Document& document, const Primitive& primitive, int set, std::span<const int> newIndex) {
    const std::size_t count = primitive.positions.size();
    std::vector<std::uint16_t> joints(count * 4);
    for (std::size_t vertex = 0; vertex < count; ++vertex)
        for (int i = set * 4; i < std::min(set * 4 + 4, primitive.influencesPerVertex); ++i) {
            const auto [joint, weight] = primitive.influencesOf(vertex)[i];
            if (weight != 0) joints[vertex * 4 + i % 4] = joint < newIndex.size() ? newIndex[joint] : joint;
        }
    const int accessor = document.addAccessor(bytesOf(joints), code::uint16, "VEC4", count);
    document.json["bufferViews"].back()["target"] = code::vertexBuffer;
    return accessor;
}

int writeInverseBinds(Document& document, const std::vector<glm::mat4>& matrices) {
    return document.addAccessor(bytesOf(matrices), code::float32, "MAT4", matrices.size());
}

} // namespace rigscope::gltf
