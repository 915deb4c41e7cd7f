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

/// The level after the last stands for an impostor.
std::uint8_t levelAt(const CrowdModel& model, const CrowdView& view, float unitsPerPixel) {
    if (!view.detailLevels) return 0;
    return model.layout.modelSize < view.impostorPixels * unitsPerPixel ? model.levels.size()
                                                                        : model.levelFor(unitsPerPixel);
}

/// Tests spheres against the sides of the view.
class SphereSorter {
public:
    SphereSorter(const CrowdModel& model, const CrowdView& view, float pixelsPerUnit)
        : model_(model), view_(view), rows_(glm::transpose(view.worldToClip)), pixelsPerUnit_(pixelsPerUnit) {
        for (int side = 0; side < 4; ++side) {
            const glm::vec4 plane = rows_[3] + (side % 2 == 0 ? rows_[side / 2] : -rows_[side / 2]);
            sides_[side] = plane / glm::length(glm::vec3(plane));
        }
        sides_ = glm::transpose(sides_);
    }

    [[nodiscard]] std::uint8_t levelOf(const CrowdReach& reach) const {
        const glm::vec3& at = reach.center;
        const glm::vec4 inside = sides_[0] * at.x + sides_[1] * at.y + sides_[2] * at.z + sides_[3];
        if (view_.cull && std::min({inside.x, inside.y, inside.z, inside.w}) < -reach.radius) return culled;
        // Root motion may bring it nearer than the middle of its sphere.
        const float travel = std::max(reach.radius - model_.layout.modelSize * reach.scale, 0.F) * depthPerUnit_;
        const float depth = std::max(std::abs(glm::dot(rows_[3], glm::vec4(at, 1))) - travel, 0.F);
        return levelAt(model_, view_, depth / (pixelsPerUnit_ * reach.scale));
    }

private:
    const CrowdModel& model_;
    const CrowdView& view_;
    glm::mat4 rows_;
    glm::mat4 sides_{0};
    float depthPerUnit_ = glm::length(glm::vec3(rows_[3]));
    float pixelsPerUnit_;
};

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
    const float scale = std::max({glm::length(glm::vec3(rows[0])), glm::length(glm::vec3(rows[1])), 1e-20F});
    return levelAt(model, view, std::abs(anchor.w) / (pixelsPerUnit * scale));
}

} // namespace

void VisibleMembers::find(const Crowd& crowd, const CrowdView& view, const Workers& workers) {
    const float pixelsPerUnit = view.pixelsPerUnit();
    levels_.resize(crowd.model().layout.entries.empty() ? 0 : crowd.size());
    const SphereSorter spheres(crowd.model(), view, pixelsPerUnit);
    workers.share(levels_.size(), 512, [&](std::size_t first, std::size_t last, int /*thread*/) {
        for (std::size_t member = first; member < last; ++member)
            levels_[member] = crowd.isPosedOnGpu() ? spheres.levelOf(crowd.reaches()[member])
                                                   : levelOf(crowd, member, view, pixelsPerUnit);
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
