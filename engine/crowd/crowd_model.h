#pragma once

#include "engine/core/progress.h"
#include "engine/crowd/palette_layout.h"
#include "engine/model/model.h"

namespace rigscope {

/// What each member of a crowd looks like.
struct CrowdLook {
    struct Prop {
        ModelPtr model;
        int node = 0; ///< Of the character.
        glm::mat4 grip{1};

        bool operator==(const Prop&) const = default;
    };

    ModelPtr character;
    std::vector<bool> hidden = {};     ///< For each mesh instance; empty if none is.
    std::vector<bool> overridden = {}; ///< Likewise: those that get `material` instead of their own.
    Material material = {};            ///< It has no textures.
    std::vector<Prop> props = {};
    int variant = -1; ///< In the character's Model::variants.
};

/// Triangles that are drawn in one call. Their influences name slots of the palette.
struct CrowdBatch {
    const Primitive* primitive;
    int firstMorph; ///< The morph weight of its first target.
};

struct DetailLevel {
    float error = 0; ///< About how far its surface is from the full one, in the model's units.
    std::vector<CrowdBatch> batches = {};
    std::size_t triangles = 0;
    bool isTiny = false; ///< Its triangles cover so few pixels that lighting their corners is enough.
};

/// A character and its props, with all parts that share a material merged. Rigid parts follow a slot of their own.
/// Parts with morph targets merge only within their mesh.
struct CrowdModel {
    /// Fails only when it is stopped. Without `detailLevels` there is just the full level.
    [[nodiscard]] static Result<CrowdModel> create(const CrowdLook& look, bool detailLevels = true,
                                                   const Progress& progress = {});

    /// The coarsest level whose error is at most `error`.
    [[nodiscard]] int levelFor(float error) const;

    ModelPtr geometry = {};               ///< Owns the batches' primitives, materials and images.
    std::vector<DetailLevel> levels = {}; ///< The full one first.
    PaletteLayout layout = {};            ///< It starts with the skeleton's own palette.
    Bounds restBounds = {};
};

} // namespace rigscope
