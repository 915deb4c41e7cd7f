#include "widgets/viewport/bone_labels.h"

#include <algorithm>

namespace rigscope {
namespace {

struct Box {
    glm::vec2 min;
    glm::vec2 max;

    [[nodiscard]] bool overlaps(const Box& other) const {
        return glm::all(glm::lessThan(min, other.max)) && glm::all(glm::lessThan(other.min, max));
    }
    [[nodiscard]] bool holds(const Box& other) const {
        return glm::all(glm::lessThanEqual(min, other.min)) && glm::all(glm::lessThanEqual(other.max, max));
    }
};

} // namespace

std::vector<std::optional<glm::vec2>> placeLabels(std::span<const LabelRequest> requests, glm::vec2 viewSize) {
    float middle = 0;
    for (const LabelRequest& request : requests) middle += request.joint.x / static_cast<float>(requests.size());
    const Box view{{0, 0}, viewSize};
    std::vector<Box> taken;
    const auto findRoom = [&](const LabelRequest& request) -> std::optional<glm::vec2> {
        // Outwards from the body first, so that labels leave it in view.
        const bool rightwards = request.joint.x >= middle - 4;
        for (const float gap : {14.F, 60.F, 110.F})
            for (const bool toRight : {rightwards, !rightwards})
                for (const float rows : {0.F, -1.F, 1.F}) {
                    const glm::vec2 corner = request.joint + glm::vec2(toRight ? gap : -gap - request.size.x,
                                                                       (rows * 1.1F - 0.5F) * request.size.y);
                    const Box box{corner - 1.F, corner + request.size + 1.F};
                    if (!view.holds(box) ||
                        std::ranges::any_of(taken, [&](const Box& other) { return box.overlaps(other); }))
                        continue;
                    taken.push_back(box);
                    return corner;
                }
        return {};
    };
    std::vector<std::optional<glm::vec2>> corners;
    for (const LabelRequest& request : requests)
        corners.push_back(view.holds({request.joint, request.joint}) ? findRoom(request) : std::nullopt);
    return corners;
}

} // namespace rigscope
