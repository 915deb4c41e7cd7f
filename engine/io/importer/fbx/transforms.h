#pragma once

#include "engine/anim/curve.h"
#include "engine/io/importer/fbx/take.h"

namespace rigscope::fbx {

/// One of the file's models, in a list that has parents first.
struct SceneNode {
    const Object* model = nullptr;
    int parent = -1;
};

/// Depth first, with children in the order of their links. Refuses a cycle.
[[nodiscard]] std::vector<SceneNode> listSceneNodes(const Document& document);

/// A model's place under its parent as plain TRS, with its pivots, pre-rotation and inherit mode worked in.
struct BakedNode {
    bool isKeyed = false; ///< Whether the take has a say in it.
    Curve translation = {};
    Curve rotation = {};
    Curve scale = {};

    /// A scale that belongs between the parent and the node. It has keys only where the node undoes a parent's
    /// uneven scale, which no single TRS can do.
    Curve stretch = {};
};

/// For each node. A take with no stack gives the rest pose.
[[nodiscard]] std::vector<BakedNode> bakeNodes(std::span<const SceneNode> nodes, const Take& take);

/// What moves a model's mesh but not its children.
[[nodiscard]] glm::dmat4 geometricTransform(const Object& model);

} // namespace rigscope::fbx
