#pragma once

#include "engine/io/draft/draft.h"
#include "engine/io/importer/fbx/take.h"

namespace rigscope::fbx {

/// One slider of a blend shape deformer. Each of its shapes becomes a morph target.
struct ShapeChannel {
    struct Shape {
        const Object* geometry = nullptr;
        double fullAt = 100; ///< The slider's value at which this shape alone shows.
    };

    const Object* slider = nullptr;
    std::vector<Shape> shapes = {}; ///< By `fullAt`. More than one are in-betweens.
    std::vector<double> mask = {};  ///< Blender's percentage for each vertex of the only shape; empty if all are 100.
};

/// Those of all the model's meshes.
[[nodiscard]] std::vector<ShapeChannel> shapeChannelsOf(const Object& model);

[[nodiscard]] std::vector<MorphSlot> morphSlotsOf(std::span<const ShapeChannel> channels);

/// The weights of all targets. It has no keys if the take leaves every slider alone.
[[nodiscard]] Curve bakeMorphWeights(std::span<const ShapeChannel> channels, const Take& take);

/// One shape's offsets for each control point. Normals are left empty unless the shape changes them.
[[nodiscard]] MorphTarget readShape(const ShapeChannel& channel, const Object& shape, std::size_t pointCount);

} // namespace rigscope::fbx
