#pragma once

#include "engine/core/shareable_vector.h"

#include <glm/glm.hpp>

#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rigscope {

enum class Topology : std::uint8_t { points, lines, triangles };

struct Influence {
    std::uint32_t joint = 0; ///< In the skin's list of joints.
    float weight = 0;        ///< As the file has it. Skinning divides by the vertex's sum.

    bool operator==(const Influence&) const = default;
};

/// Offsets for each vertex, or in a sparse target for some. An array that the target does not change is empty.
struct MorphTarget {
    std::vector<glm::vec3> positions = {};
    std::vector<glm::vec3> normals = {};
    /// Makes it sparse: the vertex of each offset, ascending. Loading fills it only with LoadOptions::sparseMorphs.
    std::vector<std::uint32_t> vertices = {};

    std::vector<glm::vec3> tangents = {};

    bool operator==(const MorphTarget&) const = default;

    [[nodiscard]] std::size_t entryCount() const {
        if (!positions.empty()) return positions.size();
        return normals.empty() ? tangents.size() : normals.size();
    }
    [[nodiscard]] std::size_t vertexOf(std::size_t entry) const { return vertices.empty() ? entry : vertices[entry]; }
};

inline constexpr std::array morphArrays = {&MorphTarget::positions, &MorphTarget::normals, &MorphTarget::tangents};

/// The material that a primitive has in one of Model::variants.
struct VariantMaterial {
    int variant = 0;
    int material = 0;
};

/// What an edit made a primitive from, so that export can carry along the attributes that no Model holds.
struct PrimitiveOrigin {
    int mesh = -1; ///< In the file; -1 for a primitive that no edit has touched.
    int primitive = 0;
    std::vector<std::uint32_t> vertices = {}; ///< Which of that primitive's it has. Empty for all.
};

/// Geometry with one material. Each vertex array is either empty or as long as `positions`.
struct Primitive {
    Topology topology = Topology::triangles;
    std::vector<std::uint32_t> indices = {};
    std::vector<glm::vec3> positions = {};
    std::vector<glm::vec3> normals = {};
    std::vector<glm::vec4> tangents = {};
    std::vector<glm::vec4> colors = {};
    std::vector<std::vector<glm::vec2>> uvSets = {};
    int influencesPerVertex = 0;
    std::vector<Influence> influences = {};
    std::vector<MorphTarget> morphTargets = {};
    int material = -1; ///< In Model::materials; -1 for the default.
    PrimitiveOrigin origin = {};
    std::vector<VariantMaterial> variantMaterials = {};
    /// For each vertex, how far it is skinned with dual quaternions, from 0 to 1. Empty for linear skinning.
    std::vector<float> dualQuaternionShares = {};

    [[nodiscard]] int materialIn(int variant) const {
        for (const VariantMaterial& other : variantMaterials)
            if (other.variant == variant) return other.material;
        return material;
    }

    [[nodiscard]] std::span<const Influence> influencesOf(std::size_t vertex) const {
        assert((vertex + 1) * influencesPerVertex <= influences.size());
        return std::span(influences).subspan(vertex * influencesPerVertex, influencesPerVertex);
    }
};

struct Mesh {
    std::string name = {};
    ShareableVector<Primitive> primitives = {};
};

/// A mesh placed in the scene. With a skin, the joints alone place it, and the node only holds its morph weights.
struct MeshInstance {
    int node = 0;
    int mesh = 0;
    int skin = -1;
    bool isSwitched =
        false; ///< Its visibility is keyed, as a scale of 0 or 1 on its node. That hides it with a skin too.

    [[nodiscard]] bool skins(const Primitive& primitive) const {
        return skin >= 0 && primitive.influencesPerVertex > 0;
    }
};

} // namespace rigscope
