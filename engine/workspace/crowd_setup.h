#pragma once

#include "engine/view/crowd_drawing.h"

#include <glm/glm.hpp>

#include <cstdint>
#include <set>
#include <string>

namespace rigscope {

/// One plain material in place of the character's own.
struct MaterialOverride {
    bool wholeModel = false;
    std::set<std::string> meshes = {}; ///< By Character::meshNames.
    glm::vec3 color{0.8F};             ///< sRGB.
    float metallic = 0;
    float roughness = 0.6F;

    bool operator==(const MaterialOverride&) const = default;
};

/// The part of a workspace that Crowd mode edits. See CrowdRecipe for the numbers.
struct CrowdSetup {
    static constexpr int mostInstances = 1'000'000;

    int count = 100;
    float spacing = 1;
    int clips = 1;
    float speedSpread = 0.15F;
    float crossfadeShare = 0;
    bool varied = true;
    bool attachments = true;
    int threads = 256; ///< No more are used than there are cores.
    bool fastPoses = true;
    CrowdDrawing drawing = {};
    MaterialOverride material = {};

    bool operator==(const CrowdSetup&) const = default;
};

} // namespace rigscope
