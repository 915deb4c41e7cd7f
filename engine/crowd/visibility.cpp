#include "engine/crowd/visibility.h"

#include <numeric>

namespace rigscope {
namespace {

constexpr std::uint8_t culled = 255;

/// A bit for each side of the view that the point lies beyond.
unsigned sidesBeyond(const glm::vec4& clip) {
    unsigned sides = 0;
    for (int axis = 0; axis < 3; ++axis)
        sides = sides << 2 | (clip[axis] < -clip.w ? 2U : 0U) | (clip[axis] > clip.w ? 1U : 0U);
    return sides;
}

std::uint8_t levelOf(const Crowd& crowd, std::size_t member, const CrowdView& view, float pixelsPerUnit) {
    const CrowdModel& model = crowd.model();
    const glm::mat3x4& rows = crowd.placements()[member].rows;
    const auto toClip = [&](const glm::vec3& point) {
        return view.worldToClip * glm::vec4(glm::vec4(point, 1) * rows, 1);
    };
    // Most members in view show that by one slot alone.
    const glm::vec4 anchor =
        toClip(glm::vec4(model.layout.entries[0].reach.center(), 1) * rowsOf(crowd.paletteOf(member), 0));
    if (view.cull && sidesBeyond(anchor) != 0) {
        unsigned sides = ~0U;
        for (const glm::vec3& corner : model.layout.bounds(crowd.paletteOf(member)).corners())
            sides &= sidesBeyond(toClip(corner));
        if (sides != 0) return culled;
    }
    if (!view.detailLevels) return 0;
    const float scale = std::max({glm::length(glm::vec3(rows[0])), glm::length(glm::vec3(rows[1])), 1e-20F});
    return model.levelFor(std::abs(anchor.w) / (pixelsPerUnit * scale));
}

} // namespace

void VisibleMembers::find(const Crowd& crowd, const CrowdView& view, const Workers& workers) {
    // At a depth of 1; without perspective, at any.
    const float pixelsPerUnit = glm::length(glm::vec3(glm::transpose(view.worldToClip)[1])) * view.pixelsHigh / 2;
    levels_.resize(crowd.model().layout.entries.empty() ? 0 : crowd.size());
    workers.share(levels_.size(), 512, [&](std::size_t first, std::size_t last, int /*thread*/) {
        for (std::size_t member = first; member < last; ++member)
            levels_[member] = levelOf(crowd, member, view, pixelsPerUnit);
    });

    // Each level's entry holds its end, and moves back to its start as its members are placed.
    starts_.assign(crowd.model().levels.size() + 1, 0);
    for (const std::uint8_t level : levels_)
        if (level != culled) ++starts_[level];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    order_.resize(starts_.back());
    for (std::size_t member = levels_.size(); member-- > 0;)
        if (levels_[member] != culled) order_[--starts_[levels_[member]]] = member;
}

} // namespace rigscope
