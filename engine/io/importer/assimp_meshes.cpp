#include "engine/core/limits.h"
#include "engine/io/importer/assimp_parts.h"

#include <meshoptimizer.h>

#include <numeric>

namespace rigscope {
namespace {

void readFaces(const aiMesh& mesh, Primitive& primitive) {
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3) primitive.indices.insert(primitive.indices.end(), face.mIndices, face.mIndices + 3);
    if (primitive.indices.empty() && (mesh.mNumFaces == 0 || mesh.mPrimitiveTypes == aiPrimitiveType_POINT)) {
        primitive.topology = Topology::points;
        primitive.indices.resize(mesh.mNumVertices);
        std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    }
    for (const std::uint32_t index : primitive.indices)
        if (index >= mesh.mNumVertices)
            refuse("mesh '{}': vertex index {} is out of range: there are {} vertices", textOf(mesh.mName), index,
                   mesh.mNumVertices);
}

/// Joins equal vertices, and returns a source of each that is left.
std::vector<std::uint32_t> weld(const aiMesh& mesh, std::span<const std::uint64_t> identities,
                                std::vector<std::uint32_t>& indices) {
    std::vector<meshopt_Stream> streams;
    const auto compare = [&]<typename Element>(const Element* elements) {
        if (elements) streams.push_back({elements, sizeof(Element), sizeof(Element)});
    };
    compare(mesh.mVertices);
    compare(mesh.mNormals);
    compare(mesh.mColors[0]);
    compare(identities.data());
    for (const aiVector3D* uvs : mesh.mTextureCoords) compare(uvs);

    if (indices.empty()) return {};
    // meshoptimizer insists on whole triangles, also of points.
    std::vector<std::uint32_t> used = indices;
    used.resize((used.size() + 2) / 3 * 3, used.back());
    std::vector<std::uint32_t> joined(mesh.mNumVertices);
    std::vector<std::uint32_t> sources(meshopt_generateVertexRemapMulti(joined.data(), used.data(), used.size(),
                                                                        joined.size(), streams.data(), streams.size()));
    for (const std::uint32_t vertex : used) sources[joined[vertex]] = vertex;
    for (std::uint32_t& index : indices) index = joined[index];
    return sources;
}

float finiteOrZero(float number) {
    return std::isfinite(number) ? number : 0;
}

} // namespace

WeldedMesh convertSurface(const aiMesh& mesh, std::span<const std::uint64_t> identities, const Draft& draft) {
    WeldedMesh surface;
    Primitive& primitive = surface.primitive;
    if (!mesh.HasPositions()) return surface;
    readFaces(mesh, primitive);
    surface.sources = weld(mesh, identities, primitive.indices);
    if (mesh.mMaterialIndex < draft.materials.size()) primitive.material = static_cast<int>(mesh.mMaterialIndex);

    // Beside a texture, vertex colours are nearly always masks for a shader that we do not have.
    const bool colored =
        mesh.HasVertexColors(0) &&
        (primitive.material < 0 || draft.materials[primitive.material].texture(TextureRole::baseColor).image < 0);
    primitive.uvSets.resize(mesh.GetNumUVChannels());
    for (const std::uint32_t source : surface.sources) {
        primitive.positions.push_back(toGlm(mesh.mVertices[source]));
        if (mesh.mNormals) {
            const glm::vec3 normal = glm::normalize(toGlm(mesh.mNormals[source]));
            primitive.normals.push_back(isFinite(std::span(&normal[0], 3)) ? normal : glm::vec3(0));
        }
        if (colored) {
            const aiColor4D& color = mesh.mColors[0][source];
            primitive.colors.emplace_back(finiteOrZero(color.r), finiteOrZero(color.g), finiteOrZero(color.b), 1);
        }
        for (std::size_t set = 0; set < primitive.uvSets.size(); ++set)
            if (const aiVector3D* uvs = mesh.mTextureCoords[set])
                primitive.uvSets[set].emplace_back(finiteOrZero(uvs[source].x), 1 - finiteOrZero(uvs[source].y));
    }
    // Exporters fill layers that nobody made with zeros.
    if (std::ranges::all_of(primitive.normals, [](const glm::vec3& normal) { return normal == glm::vec3(0); }))
        primitive.normals.clear();
    if (std::ranges::all_of(primitive.colors, [](const glm::vec3& color) { return color == glm::vec3(0); }))
        primitive.colors.clear();
    return surface;
}

void setInfluences(Primitive& primitive, std::span<const std::uint32_t> sources,
                   const std::vector<std::vector<Influence>>& lists) {
    std::size_t width = 1;
    for (const std::uint32_t source : sources) width = std::max(width, lists[source].size());
    if (width * sources.size() * sizeof(Influence) > limits::decodedBytes)
        refuse("its skin weights are over the limit of {} GiB", limits::decodedBytes >> 30);
    primitive.influencesPerVertex = static_cast<int>(width);
    primitive.influences.resize(width * sources.size());
    for (std::size_t vertex = 0; vertex < sources.size(); ++vertex)
        std::ranges::copy(lists[sources[vertex]], &primitive.influences[vertex * width]);
}

} // namespace rigscope
