#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/write_mesh.h"
#include "engine/io/non_finite.h"
#include "engine/io/refusal.h"
#include "engine/model/morphs.h"
#include "engine/model/validation.h"

#include <numeric>

namespace rigscope::gltf {
namespace {

using Attributes = Outline::Attributes;

template <typename Element>
std::vector<Element> readAttribute(Accessors& accessors, const Attributes& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::vector<Element>() : accessors.read<Element>(found->second, name);
}

std::vector<glm::vec4> readColors(Accessors& accessors, const Attributes& attributes) {
    const std::string name = "COLOR_0";
    if (!attributes.contains(name) || accessors.widthOf(attributes.at(name)) != 3)
        return readAttribute<glm::vec4>(accessors, attributes, name);
    std::vector<glm::vec4> colors;
    for (const glm::vec3& rgb : readAttribute<glm::vec3>(accessors, attributes, name)) colors.emplace_back(rgb, 1);
    return colors;
}

void readInfluences(Accessors& accessors, const Attributes& attributes, Primitive& primitive) {
    std::size_t sets = 0;
    while (attributes.contains(fmt::format("JOINTS_{}", sets)) || attributes.contains(fmt::format("WEIGHTS_{}", sets)))
        ++sets;
    const std::size_t count = primitive.positions.size();
    std::vector<std::pair<std::vector<std::uint32_t>, std::vector<float>>> arrays;
    for (std::size_t set = 0; set < sets; ++set) {
        const auto joints = attributes.find(fmt::format("JOINTS_{}", set));
        const auto weights = attributes.find(fmt::format("WEIGHTS_{}", set));
        if (joints == attributes.end() || weights == attributes.end())
            refuse("it has only one of JOINTS_{0} and WEIGHTS_{0}", set);
        arrays.emplace_back(accessors.integers(joints->second, 4, joints->first),
                            accessors.floats(weights->second, 4, weights->first));
        if (arrays.back().first.size() != count * 4 || arrays.back().second.size() != count * 4)
            refuse("its skin weights do not match its {} vertices", count);
    }
    primitive.influencesPerVertex = static_cast<int>(sets * 4);
    primitive.influences.reserve(count * sets * 4);
    for (std::size_t vertex = 0; vertex < count; ++vertex)
        for (const auto& [joints, weights] : arrays)
            for (std::size_t i = vertex * 4; i < vertex * 4 + 4; ++i)
                primitive.influences.push_back({joints[i], weights[i]});
}

/// Strips, loops and fans become plain lists.
void setIndices(Primitive& primitive, int mode, std::vector<std::uint32_t> given) {
    std::vector<std::uint32_t>& out = primitive.indices;
    switch (mode) {
    case code::points:
        primitive.topology = Topology::points;
        out = std::move(given);
        break;
    case code::lines:
        primitive.topology = Topology::lines;
        out = std::move(given);
        break;
    case code::lineLoop:
    case code::lineStrip:
        primitive.topology = Topology::lines;
        if (mode == code::lineLoop && !given.empty()) given.push_back(given.front());
        for (std::size_t i = 1; i < given.size(); ++i) out.insert(out.end(), {given[i - 1], given[i]});
        break;
    case code::triangles: out = std::move(given); break;
    case code::triangleStrip:
        for (std::size_t i = 0; i + 2 < given.size(); ++i)
            out.insert(out.end(), {given[i], given[i + 1 + i % 2], given[i + 2 - i % 2]});
        break;
    case code::triangleFan:
        for (std::size_t i = 0; i + 2 < given.size(); ++i)
            out.insert(out.end(), {given[i + 1], given[i + 2], given[0]});
        break;
    default: refuse("its primitive mode {} is not one of glTF's", mode);
    }
}

/// Reads the offsets as the file stores them, so that a sparse target never takes the room of a dense one.
MorphTarget readSparseMorph(Accessors& accessors, const Attributes& attributes, std::size_t vertexCount) {
    std::map<std::uint32_t, std::array<glm::vec3, 3>> offsets;
    constexpr std::array names = {"POSITION", "NORMAL", "TANGENT"};
    for (std::size_t part = 0; part < names.size(); ++part) {
        if (!attributes.contains(names[part])) continue;
        if (accessors.countOf(attributes.at(names[part])) != vertexCount)
            refuse("a morph target does not match its {} vertices", vertexCount);
        offsets.try_emplace(0);
        const auto [places, numbers] = accessors.sparseFloats(attributes.at(names[part]), 3, names[part]);
        for (std::size_t i = 0; i < places.size(); ++i)
            offsets.try_emplace(offsets.end(), places[i])->second[part] = {numbers[3 * i], numbers[3 * i + 1],
                                                                           numbers[3 * i + 2]};
    }
    // Vertex 0 is there only so that an array with no entries is not taken for one that is absent.
    if (offsets.size() > 1 && offsets[0] == std::array{glm::vec3(0), glm::vec3(0), glm::vec3(0)}) offsets.erase(0);
    MorphTarget target;
    for (const auto& [vertex, parts] : offsets) {
        target.vertices.push_back(vertex);
        for (std::size_t part = 0; part < names.size(); ++part)
            if (attributes.contains(names[part])) (target.*morphArrays[part]).push_back(parts[part]);
    }
    return target;
}

MorphTarget readMorph(Accessors& accessors, const Attributes& attributes, std::size_t vertexCount, bool staysSparse) {
    if (staysSparse &&
        std::ranges::all_of(attributes, [&](const auto& entry) { return accessors.isWhollySparse(entry.second); }))
        return readSparseMorph(accessors, attributes, vertexCount);
    MorphTarget target{readAttribute<glm::vec3>(accessors, attributes, "POSITION"),
                       readAttribute<glm::vec3>(accessors, attributes, "NORMAL"),
                       {},
                       readAttribute<glm::vec3>(accessors, attributes, "TANGENT")};
    if (staysSparse && target.entryCount() == vertexCount) makeSparse(target);
    return target;
}

/// In place of what the entry has. Attributes that no Primitive holds stay.
void writeBack(Document& document, const Primitive& primitive, Json& entry) {
    entry.merge_patch(writePrimitive(document, primitive));
    document.isChanged = true;
}

Primitive readPrimitive(Accessors& accessors, const Outline::Primitive& source, bool sparseMorphs) {
    const Attributes& attributes = source.attributes;
    Primitive primitive{.positions = readAttribute<glm::vec3>(accessors, attributes, "POSITION"),
                        .material = source.material};
    if (primitive.positions.empty()) return primitive;
    primitive.normals = readAttribute<glm::vec3>(accessors, attributes, "NORMAL");
    primitive.tangents = readAttribute<glm::vec4>(accessors, attributes, "TANGENT");
    primitive.colors = readColors(accessors, attributes);
    for (int set = 0; attributes.contains(fmt::format("TEXCOORD_{}", set)); ++set)
        primitive.uvSets.push_back(readAttribute<glm::vec2>(accessors, attributes, fmt::format("TEXCOORD_{}", set)));
    readInfluences(accessors, attributes, primitive);
    for (const Attributes& target : source.targets)
        primitive.morphTargets.push_back(readMorph(accessors, target, primitive.positions.size(), sparseMorphs));

    std::vector<std::uint32_t> indices;
    if (source.indices >= 0) {
        indices = accessors.integers(source.indices, 1, "indices");
    } else {
        indices.resize(primitive.positions.size());
        std::iota(indices.begin(), indices.end(), 0);
    }
    setIndices(primitive, source.mode, std::move(indices));
    return primitive;
}

} // namespace

void importMeshes(Import& state, bool sparseMorphs) {
    std::vector<Mesh>& meshes = state.model.meshes;
    for (const Outline::Mesh& source : state.gltf.meshes) {
        const std::size_t index = meshes.size();
        Mesh& mesh = meshes.emplace_back(Mesh{source.name});
        try {
            for (const Outline::Primitive& primitive : source.primitives)
                if (Primitive& read =
                        mesh.primitives.emplace_back(readPrimitive(state.accessors, primitive, sparseMorphs));
                    repairPrimitive(read, source.name, state.model) &&
                    validate(read, listIn(state.document.json, "materials").size()))
                    writeBack(state.document, read,
                              state.document.json["meshes"][index]["primitives"][mesh.primitives.size() - 1]);
        } catch (const Refusal& refusal) {
            refuse("mesh '{}': {}", source.name.empty() ? std::to_string(index) : source.name, refusal.what());
        }
        advanceOrCancel(state.progress,
                        0.4F + 0.2F * static_cast<float>(index) / static_cast<float>(state.gltf.meshes.size()));
    }
}

} // namespace rigscope::gltf
