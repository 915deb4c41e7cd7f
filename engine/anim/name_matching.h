#pragma once

#include "engine/anim/skeleton.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace rigscope {

/// The user's own pairs: a clip file's bone name to the character's. An empty target leaves the bone unbound.
using BoneMap = std::map<std::string, std::string>;

enum class Match : std::uint8_t {
    none,
    exact,
    loose,     ///< Equal but for namespace, case or separators.
    mapped,    ///< By the BoneMap.
    ignored,   ///< Left unbound by the BoneMap.
    ambiguous, ///< Several nodes share the name, so none is bound.
    index,
};

struct NodeMatch {
    int node = noNode; ///< In the character.
    Match match = Match::none;
};

/// For each node of `source`, the node of `character` that has its name. No node is matched twice.
[[nodiscard]] std::vector<NodeMatch> matchNames(const Skeleton& character, const Skeleton& source,
                                                const BoneMap& map = {});

} // namespace rigscope
