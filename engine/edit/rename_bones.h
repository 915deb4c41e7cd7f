#pragma once

#include "engine/model/hierarchy.h"

#include <map>

namespace rigscope {

/// Gives nodes other names, all at once, so that two may swap theirs.
struct RenameBones {
    std::map<std::string, std::string> names = {}; ///< From a node's Skeleton::label.

    bool operator==(const RenameBones&) const = default;
};

/// The model's own clips follow. A name that cannot be given, since its bone is gone or the name is taken, is left out
/// and added to `skipped`.
[[nodiscard]] Model applyEdit(const RenameBones& edit, const Model& model, std::vector<Error>& skipped);

} // namespace rigscope
