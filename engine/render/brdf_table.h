#pragma once

#include <glm/glm.hpp>

#include <span>

namespace rigscope {

constexpr int brdfTableSide = 32;

/// What a surface reflects of even white light: for GGX, the shares of F0 and of F90, and then a white sheen's albedo.
/// The cosine of the view runs from 0 to 1 along a row, and the roughness likewise down the rows.
[[nodiscard]] std::span<const glm::vec3> brdfTable();

} // namespace rigscope
