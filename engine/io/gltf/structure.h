#pragma once

#include "engine/io/gltf/document.h"

#include <functional>

namespace rigscope::gltf {

/// Stands for a NaN or an infinity in JSON.
constexpr double beyondFloats = 1e39;

/// Refuses indices that are out of range, and values of the wrong type: a default in their place would show a wrong
/// pose.
void checkStructure(Json& json);

/// Visits every index into the top-level list `list` that glTF itself or its material extensions define.
void forEachReference(Json& json, std::string_view list, const std::function<void(Json& index)>& visit);

} // namespace rigscope::gltf
