#pragma once

#include "engine/io/draft/draft.h"
#include "engine/model/mesh_transform.h"

namespace rigscope {

/// Turns a file with Z up into one with Y up: (x, y, z) becomes (x, z, -y).
inline const glm::dmat3 fromZUp{1, 0, 0, 0, 0, -1, 0, 1, 0};

/// Brings a draft from its file's own space into metres with Y up. `axes` takes the file's directions to ours.
///
/// The axes go into the top nodes. The unit goes into every length, and not into a scale at the top, or a prop
/// would take that scale from the hand that holds it.
void convertSpace(Draft& draft, const glm::dmat3& axes);

} // namespace rigscope
