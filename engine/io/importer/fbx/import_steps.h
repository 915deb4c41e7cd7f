#pragma once

#include "engine/io/importer/fbx/shapes.h"
#include "engine/io/importer/fbx/transforms.h"
#include "engine/io/importer/skins.h"

struct aiScene;

namespace rigscope::fbx {

/// What the steps of an import share. They run in the order below.
struct Import {
    const Document& document;
    Draft draft = {};

    /// These have an entry for each of the file's models.
    std::vector<SceneNode> nodes = listSceneNodes(document);
    std::vector<std::vector<ShapeChannel>> shapes = {};
    std::vector<int> draftNodes = {};
    /// Where its mesh goes: on its own node, on a child if its visibility is keyed, or nowhere if it is always hidden.
    std::vector<int> meshNodes = {};

    std::vector<std::pair<double, double>> takeSpans = {};

    std::map<const Object*, int> draftNodeOf = {};
    std::vector<SkinPlan> skinPlans = {};
};

/// Nodes and clips, from the records alone.
void importHierarchy(Import& state);

/// Assimp's surfaces and materials, with weights and shapes from the records.
void importMeshes(Import& state, const aiScene& scene);

/// The models that are bones, and those that have weights, depth first.
void importSkins(Import& state);

/// Says what is not shown, and what is shown here but lost in many engines.
void noteTakeFeatures(Import& state, const Take& take);
void noteMeshFeatures(Import& state);
void noteRepeatedIds(Import& state);

/// The influences of each control point, as indices into the bones that this adds to `plan`. Empty with no skin.
[[nodiscard]] std::vector<std::vector<Influence>> readClusters(const Import& state, const Object& geometry,
                                                               std::size_t pointCount, SkinPlan& plan);

/// For each control point, its share of dual-quaternion skinning. Empty if all are skinned linearly.
[[nodiscard]] std::vector<float> readDualQuaternionShares(const Object& geometry, std::size_t pointCount);

} // namespace rigscope::fbx
