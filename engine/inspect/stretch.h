#pragma once

#include "engine/anim/pose.h"
#include "engine/core/progress.h"
#include "engine/model/vertex_values.h"

namespace rigscope {

/// Measures how far skinning stretches or squashes the edges of a model's skinned meshes, against the rest pose.
/// Morph targets do not count, nor do rigid meshes.
class StretchGauge {
public:
    /// `model` must not be null.
    explicit StretchGauge(ModelPtr model);

    /// For each vertex, the ratio of length of the edge there that changes most: 1 as at rest, 2 for twice as long.
    /// Edges far shorter than the model count for less, since nobody sees them. `pose` must be one of the model's.
    [[nodiscard]] VertexValues measure(const Pose& pose) const;

    struct Worst {
        double time = 0;
        VertexId vertex = {};
        float ratio = 1;
    };
    /// The frame and vertex of the clip whose ratio is furthest from 1, where a half is as far as a double. Meshes that
    /// are `hidden`, by instance, are passed over.
    [[nodiscard]] Worst findWorst(const Clip& clip, double frameRate, const std::vector<bool>& hidden = {},
                                  const Progress& progress = {}) const;

private:
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        float length; ///< At rest, with the slack.
    };

    ModelPtr model_;
    Pose rest_;
    float slack_;
    std::vector<std::pair<PrimitiveId, std::vector<Edge>>> edges_;
};

} // namespace rigscope
