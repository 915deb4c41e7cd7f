#pragma once

#include "engine/io/gltf/document.h"
#include "engine/model/mesh.h"

namespace rigscope::gltf {

/// Adds the accessor for JOINTS_`set`. If given, `newIndex` renumbers the joints.
[[nodiscard]] int writeJointSet(Document& document, const Primitive& primitive, int set,
                                std::span<const int> newIndex = {});

[[nodiscard]] int writeInverseBinds(Document& document, const std::vector<glm::mat4>& matrices);

} // namespace rigscope::gltf
