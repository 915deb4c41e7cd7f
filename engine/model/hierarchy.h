#pragma once

#include "engine/model/model.h"

/// Questions about a skeleton's tree. Flags are one for each node.
namespace rigscope {

/// The node that Skeleton::label calls that.
[[nodiscard]] std::optional<int> findLabelled(const Skeleton& skeleton, std::string_view label);
/// The flagged nodes and all their ancestors.
[[nodiscard]] std::vector<bool> withAncestors(const Skeleton& skeleton, std::vector<bool> flags);
/// The flagged nodes that have no flagged ancestor, in order.
[[nodiscard]] std::vector<int> topmostOf(const Skeleton& skeleton, const std::vector<bool>& flags);
[[nodiscard]] std::vector<bool> jointFlags(const Skeleton& skeleton);
/// The joints that hang from no other.
[[nodiscard]] std::vector<int> rootJoints(const Skeleton& skeleton);
/// Whether `node` is `ancestor` or lies below it.
[[nodiscard]] bool carries(const Skeleton& skeleton, int ancestor, int node);
/// The node's matrix in model space, in the rest pose.
[[nodiscard]] glm::mat4 restTransform(const Skeleton& skeleton, int node);
/// For each node, its children in order.
[[nodiscard]] std::vector<std::vector<int>> childrenOf(std::span<const Node> nodes);

} // namespace rigscope
