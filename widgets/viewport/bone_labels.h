#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <span>
#include <vector>

namespace rigscope {

struct LabelRequest {
    glm::vec2 joint;
    glm::vec2 size;
};

/// The top left corner of each label: near its joint, inside the view, and over no other. Earlier requests choose
/// first. One that finds no room gets none.
[[nodiscard]] std::vector<std::optional<glm::vec2>> placeLabels(std::span<const LabelRequest> requests,
                                                                glm::vec2 viewSize);

} // namespace rigscope
