#pragma once

#include "engine/crowd/crowd.h"

namespace rigscope {

/// What a camera sees of a crowd.
struct CrowdView {
    glm::mat4 worldToClip{1};
    float pixelsHigh = 1;
    bool cull = true;
    bool detailLevels = true;
    float impostorPixels = 0; ///< A member whose model's size covers fewer gets no mesh.

    /// At a depth of 1; without perspective, at any.
    [[nodiscard]] float pixelsPerUnit() const {
        return glm::length(glm::vec3(glm::transpose(worldToClip)[1])) * pixelsHigh / 2;
    }
};

/// The members to draw, by level of detail. It allocates only when the crowd has grown.
class VisibleMembers {
public:
    static constexpr std::size_t bytesPerMember = sizeof(std::uint32_t) + sizeof(std::uint8_t);

    /// A member is culled if the box around its pose of the moment is out of view; or, if the GPU poses it, the
    /// sphere around its clips. Its level is the coarsest whose error covers no more than a pixel.
    void find(const Crowd& crowd, const CrowdView& view, const Workers& workers);

    /// Those that get a mesh, the full level first.
    [[nodiscard]] std::span<const std::uint32_t> all() const { return std::span(order_).first(starts_.back()); }
    [[nodiscard]] std::span<const std::uint32_t> impostors() const { return std::span(order_).subspan(starts_.back()); }

    /// For each level, where its members start in all(); then the end.
    [[nodiscard]] std::span<const std::size_t> levelStarts() const { return starts_; }

private:
    std::vector<std::uint8_t> levels_;
    std::vector<std::uint32_t> order_;
    std::vector<std::size_t> starts_{0};
};

} // namespace rigscope
