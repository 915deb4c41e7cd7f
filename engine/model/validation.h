#pragma once

#include "engine/model/model.h"

namespace rigscope {

/// Checks every index and number that posing and drawing rely on. Every loaded model has passed this.
[[nodiscard]] Result<> validate(const Model& model);

} // namespace rigscope
