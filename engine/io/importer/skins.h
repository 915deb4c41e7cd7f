#pragma once

#include "engine/io/draft/draft.h"

#include <optional>

namespace rigscope {

/// How one mesh is bound. Its influences refer to `bones`.
struct SkinPlan {
    struct Bone {
        int node = noNode;
        glm::dmat4 fromMesh{1};
    };

    int instance = 0; ///< No other instance may have its mesh.
    std::vector<Bone> bones = {};
    std::optional<glm::dmat4> meshToWorld = {}; ///< At the time of binding, if the file says.
};

/// These formats bind each mesh by itself, to some of the joints. This makes one skin of all `joints`, followed by any
/// other nodes that have weights, and moves the meshes into its space. A mesh that was bound in another pose gets a
/// further skin with the same joints.
void gatherSkins(Draft& draft, std::vector<int> joints, std::span<const SkinPlan> plans);

} // namespace rigscope
