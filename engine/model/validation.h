#pragma once

#include "engine/model/model.h"

namespace rigscope {

/// Checks every index and number that posing and drawing rely on. Every loaded model has passed this.
[[nodiscard]] Result<> validate(const Model& model);

/// The part of that which concerns one primitive alone.
[[nodiscard]] Result<> validate(const Primitive& primitive, std::size_t materialCount);

} // namespace rigscope
