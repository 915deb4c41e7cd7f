#pragma once

#include "engine/rig/chain_map.h"

namespace rigscope::chains {

/// Which bone of the target each bone of the source stands for. No bone has two partners.
struct Pairing {
    std::vector<int> targetOf; ///< For each node of the source, or noNode.
    std::vector<int> sourceOf; ///< For each node of the target, or noNode.

    void pair(int source, int target);
    void unpairSource(int source);
    [[nodiscard]] int count() const;
};

/// The joints, or with no skin the animated nodes, and the nodes between and below them. Not the nodes above the rig.
[[nodiscard]] std::vector<bool> rigNodes(const Model& model);

/// Pairs any nodes: by `map`, then by name. Entries of the map that name no node are skipped.
[[nodiscard]] Pairing pairNodes(const Skeleton& source, const Skeleton& target, const BoneMap& map);

/// As pairNodes, without what lies above the rigs.
[[nodiscard]] Pairing pairBones(const Model& source, const Model& target, const BoneMap& map);

/// For each node, its nearest ancestor whose entry in `partners` is not noNode; or noNode.
[[nodiscard]] std::vector<int> pairedAncestors(const Skeleton& skeleton, std::span<const int> partners);

} // namespace rigscope::chains
