#pragma once

#include <cstdint>

namespace rigscope {

enum class CrowdTechnique : std::uint8_t {
    cpuSkinning, ///< Vertices are skinned on the processor, and uploaded for each character.
    singleDraws, ///< Skinned by the graphics driver, with one draw for each character.
    instancing,  ///< Skinned by the graphics driver, with one draw for each material and level of detail.
    gpuPoses,    ///< The same, and posed by the driver too, from the baked clips. See CrowdRecipe::posedOnGpu.
};

/// How a crowd is drawn. All techniques give the same picture.
struct CrowdDrawing {
    CrowdTechnique technique = CrowdTechnique::instancing;
    bool detailLevels = true;
    bool culling = true;
    bool impostors = true; ///< With `detailLevels`: the smallest members are sprites.

    bool operator==(const CrowdDrawing&) const = default;
};

} // namespace rigscope
