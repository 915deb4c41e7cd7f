#include "engine/core/files.h"
#include "engine/io/iqm/file.h"

#include <glm/gtc/packing.hpp>

#include <limits>
#include <map>

namespace rigscope::iqm {
namespace {

struct MeshRecord {
    std::uint32_t name, material, firstVertex, vertexCount, firstTriangle, triangleCount;
};

struct ArrayRecord {
    std::uint32_t type, flags, format, width, offset;
};

enum class ArrayType : std::uint8_t { position, uv, normal, tangent, joints, weights, color };

struct Half {
    std::uint16_t bits;

    explicit operator float() const { return glm::unpackHalf1x16(bits); }
};

/// One attribute of all the file's vertices.
struct VertexArray {
    std::size_t width = 0;
    std::vector<float> numbers = {};

    /// Components that the file lacks keep the value that they have in `fill`.
    template <typename Vector>
    [[nodiscard]] std::vector<Vector> partFor(const MeshRecord& mesh, Vector fill) const {
        std::vector<Vector> part(width == 0 ? 0 : mesh.vertexCount, fill);
        for (std::size_t vertex = 0; vertex < part.size(); ++vertex)
            for (int i = 0; i < std::min<int>(width, Vector::length()); ++i)
                part[vertex][i] = numbers[(mesh.firstVertex + vertex) * width + i];
        return part;
    }
};

template <typename Component>
VertexArray readArrayOf(File& file, const ArrayRecord& record, bool isFraction) {
    VertexArray array{record.width};
    using Whole = std::conditional_t<std::is_integral_v<Component>, Component, bool>;
    const float full = isFraction ? static_cast<float>(std::numeric_limits<Whole>::max()) : 1;
    for (const Component number :
         file.items<Component>(array.width * file.header().vertexCount, record.offset, "vertices"))
        array.numbers.push_back(static_cast<float>(number) / full);
    return array;
}

VertexArray readArray(File& file, ArrayType type) {
    const Header& header = file.header();
    const bool isFraction = type != ArrayType::position && type != ArrayType::joints;
    constexpr std::array readers = {readArrayOf<std::int8_t>,   readArrayOf<std::uint8_t>, readArrayOf<std::int16_t>,
                                    readArrayOf<std::uint16_t>, readArrayOf<std::int32_t>, readArrayOf<std::uint32_t>,
                                    readArrayOf<Half>,          readArrayOf<float>,        readArrayOf<double>};
    for (const ArrayRecord& record :
         file.items<ArrayRecord>(header.vertexArrayCount, header.vertexArrays, "vertex arrays")) {
        if (record.type != static_cast<std::uint32_t>(type)) continue;
        if (record.format >= readers.size() || record.width > 255)
            refuse("a vertex array has an unknown format or size");
        return readers[record.format](file, record, isFraction);
    }
    return {};
}

void setInfluences(Primitive& primitive, const MeshRecord& mesh, const VertexArray& joints,
                   const VertexArray& weights) {
    // One joint for each vertex needs no weights.
    const std::size_t width = std::min(joints.width, std::max<std::size_t>(weights.width, 1));
    primitive.influencesPerVertex = static_cast<int>(width);
    for (std::size_t vertex = mesh.firstVertex; vertex < mesh.firstVertex + mesh.vertexCount; ++vertex)
        for (std::size_t i = 0; i < width; ++i) {
            const float joint = joints.numbers[vertex * joints.width + i];
            const bool inRange = joint >= 0 && joint < limits::skinJoints;
            primitive.influences.push_back({static_cast<std::uint32_t>(inRange ? joint : limits::skinJoints),
                                            weights.width == 0 ? 1 : weights.numbers[vertex * weights.width + i]});
        }
}

/// IQM has no materials, only names. By custom, one with an extension is that of the texture.
int addMaterial(Draft& draft, const std::string& name) {
    Material material{.name = name, .baseColor = {0.6F, 0.6F, 0.6F, 1}, .metallic = 0, .roughness = 0.7F};
    const std::string extension = extensionOf(utf8Path(name));
    if (std::ranges::count(std::array{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"}, extension) > 0) {
        material.baseColor = glm::vec4(1);
        material.texture(TextureRole::baseColor).image = static_cast<int>(draft.images.size());
        draft.images.push_back({name});
    }
    draft.materials.push_back(std::move(material));
    return static_cast<int>(draft.materials.size()) - 1;
}

} // namespace

void readMeshes(File& file, Draft& draft) {
    const Header& header = file.header();
    const VertexArray positions = readArray(file, ArrayType::position);
    const VertexArray uvs = readArray(file, ArrayType::uv);
    const VertexArray normals = readArray(file, ArrayType::normal);
    const VertexArray colors = readArray(file, ArrayType::color);
    const VertexArray joints = header.joints.count > 0 ? readArray(file, ArrayType::joints) : VertexArray();
    const VertexArray weights = readArray(file, ArrayType::weights);
    const std::vector triangles = file.items<glm::uvec3>(header.triangles.count, header.triangles.offset, "triangles");

    std::map<std::string, int> materials;
    for (const MeshRecord& mesh : file.items<MeshRecord>(header.meshes.count, header.meshes.offset, "meshes")) {
        const std::string name = file.text(mesh.name);
        if (std::size_t{mesh.firstVertex} + mesh.vertexCount > header.vertexCount || positions.width == 0 ||
            std::size_t{mesh.firstTriangle} + mesh.triangleCount > triangles.size())
            refuse("the vertices or triangles of mesh '{}' are out of range", name);
        if (mesh.triangleCount == 0) continue;
        file.claim((48 + joints.width * sizeof(Influence)) * mesh.vertexCount +
                   sizeof(glm::uvec3) * mesh.triangleCount);
        const auto [material, isNew] = materials.try_emplace(file.text(mesh.material));
        if (isNew) material->second = addMaterial(draft, material->first);

        Primitive primitive{.positions = positions.partFor(mesh, glm::vec3(0)),
                            .normals = normals.partFor(mesh, glm::vec3(0)),
                            .colors = colors.partFor(mesh, glm::vec4(1)),
                            .material = material->second};
        if (uvs.width > 0) primitive.uvSets.push_back(uvs.partFor(mesh, glm::vec2(0)));
        setInfluences(primitive, mesh, joints, weights);
        // Its triangles face the side from which they run clockwise.
        for (const glm::uvec3& triangle : std::span(triangles).subspan(mesh.firstTriangle, mesh.triangleCount))
            for (const int corner : {0, 2, 1}) primitive.indices.push_back(triangle[corner] - mesh.firstVertex);

        draft.instances.push_back(
            {static_cast<int>(draft.nodes.size()), static_cast<int>(draft.meshes.size()), joints.width > 0 ? 0 : -1});
        draft.nodes.push_back({name});
        draft.meshes.push_back({name});
        draft.meshes.back().primitives.push_back(std::move(primitive));
    }
}

} // namespace rigscope::iqm
