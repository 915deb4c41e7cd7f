#pragma once

#include "engine/model/model.h"

namespace rigscope {

/// A number for each vertex of a model: by mesh instance, primitive and vertex.
using VertexValues = std::vector<std::vector<std::vector<float>>>;

[[nodiscard]] VertexValues valuesFor(const Model& model, float value = 0);

struct VertexId {
    int instance = 0;
    int primitive = 0;
    std::uint32_t vertex = 0;

    bool operator==(const VertexId&) const = default;
};

/// The vertex must exist, here and below.
[[nodiscard]] const Primitive& primitiveOf(const Model& model, const VertexId& id);

struct BoneShare {
    int node = noNode;
    float share = 0;
};

/// The bones that move a vertex, strongest first, with shares that sum to 1. For a rigid mesh, its node. Empty for a
/// skinned vertex with no weights.
[[nodiscard]] std::vector<BoneShare> bonesOf(const Model& model, const VertexId& id);

} // namespace rigscope
