#pragma once

#include "engine/crowd/crowd.h"

namespace rigscope {

/// What a camera sees of a crowd.
struct CrowdView {
    glm::mat4 worldToClip{1};
    float pixelsHigh = 1;
    bool cull = true;
    bool detailLevels = true;
};

/// The members to draw, by level of detail. It allocates only when the crowd has grown.
class VisibleMembers {
public:
    static constexpr std::size_t bytesPerMember = sizeof(std::uint32_t) + sizeof(std::uint8_t);

    /// A member is culled if the box around its pose of the moment is out of view. Its level is the coarsest whose
    /// error covers no more than a pixel.
    void find(const Crowd& crowd, const CrowdView& view, const Workers& workers);

    /// Those of the full level first.
    [[nodiscard]] std::span<const std::uint32_t> all() const { return order_; }

    /// For each level, where its members start in all(); then the end.
    [[nodiscard]] std::span<const std::size_t> levelStarts() const { return starts_; }

private:
    std::vector<std::uint8_t> levels_;
    std::vector<std::uint32_t> order_;
    std::vector<std::size_t> starts_;
};

} // namespace rigscope
