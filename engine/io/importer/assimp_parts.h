#pragma once

#include "engine/io/importer/assimp_reader.h"
#include "engine/io/importer/nodes_by_name.h"

#include <map>

/// The parts of an Assimp scene as those of a draft.
namespace rigscope {

/// Fills the draft's materials, with Assimp's indices, and its images.
void convertMaterials(const aiScene& scene, Draft& draft);

/// Geometry without weights or morphs, and for each of its vertices the one of Assimp's that it came from.
struct WeldedMesh {
    Primitive primitive;
    std::vector<std::uint32_t> sources;
};

/// Assimp gives every corner a vertex of its own. Those that agree in all attributes and in `identities`, which stand
/// for how they deform, are joined. Lines are left out, so the result may have no indices.
[[nodiscard]] WeldedMesh convertSurface(const aiMesh& mesh, std::span<const std::uint64_t> identities,
                                        const Draft& draft);

/// `lists[sources[vertex]]` are the influences of each vertex of the primitive.
void setInfluences(Primitive& primitive, std::span<const std::uint32_t> sources,
                   const std::vector<std::vector<Influence>>& lists);

[[nodiscard]] DraftClip convertClip(const aiAnimation& animation, const NodesByName& nodes, Draft& draft);

/// What a format's own text tells beyond Assimp's scene. Nodes go by Assimp's names.
struct SceneHints {
    bool dropRoot = false; ///< The root is Assimp's own, and its transform means nothing.
    std::map<std::string, std::string> displayNames = {};
    std::vector<std::string> joints = {}; ///< In order. Other nodes with weights follow them.
};

/// Everything in the scene, still in the file's own space.
NodesByName convertScene(const aiScene& scene, const SceneHints& hints, Draft& draft);

} // namespace rigscope
