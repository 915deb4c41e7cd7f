#pragma once

#include "engine/anim/curve.h"
#include "engine/model/mesh.h"

#include <map>
#include <memory>
#include <set>

namespace rigscope {

/// How a glTF file stores what its model holds. None of it changes the authored picture, but engines stumble over it.
struct Storage {
    struct Geometry {
        bool isIndexed = true;
        bool isStripOrFan = false;
        bool hasBytePositions = false;
        float positionDivisor = 1; ///< What the stored integers were divided by.
    };

    std::vector<std::string> requiredExtensions = {};
    bool hasScenes = true;
    std::string sceneName = {};
    std::vector<int> sceneRoots = {}; ///< The shown scene's top nodes, in its order.
    std::vector<MeshInstance> inOtherScenes = {};
    std::vector<MeshInstance> inNoScene = {};
    std::set<int> meshNodes = {};
    std::set<int> matrixNodes = {};
    std::set<int> skinsWithoutBinds = {};
    std::set<std::shared_ptr<const Curve>> integerCurves = {};
    std::set<std::shared_ptr<const Curve>> pointerCurves = {}; ///< Those of KHR_animation_pointer channels.
    std::map<std::pair<int, int>, Geometry> geometry = {};     ///< By mesh and primitive.

    [[nodiscard]] Geometry geometryOf(int mesh, int primitive) const {
        const auto found = geometry.find({mesh, primitive});
        return found == geometry.end() ? Geometry() : found->second;
    }
};

} // namespace rigscope
