#pragma once

#include "engine/model/model.h"

/// Vertices whose weights are wrong. Checks and their fixes both go by these.
namespace rigscope {

constexpr int usualInfluenceLimit = 4;

/// The joint that Blender's exporter gives the vertices that have no weights, since glTF allows none such.
constexpr std::string_view neutralBoneName = "neutral_bone";

/// Those with no weights, and those on the neutral bone.
[[nodiscard]] std::vector<VertexSet> findUnweightedVertices(const Model& model);

/// A few neighbouring vertices that follow a bone which is far from them, and far along the skeleton from every bone
/// that the vertices around them follow.
struct StrayPatch {
    int node = noNode;
    std::vector<VertexSet> vertices = {};
};

/// `height` is the skeleton's, in metres.
[[nodiscard]] std::vector<StrayPatch> findStrayWeights(const Model& model, float height);

} // namespace rigscope
