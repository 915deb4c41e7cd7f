#pragma once

#include "engine/crowd/cpu_skinning.h"
#include "engine/crowd/visibility.h"
#include "engine/render/gpu_model.h"
#include "engine/render/studio.h"

namespace rigscope {

class GpuPoser;

/// Draws a crowd's meshes. Each visible member has a record in a texture buffer: its placement, its tint, then its
/// palette.
class CrowdPass {
public:
    CrowdPass(Programs& programs, GpuModels& models);
    ~CrowdPass();

    /// Finds the visible members and uploads their records, in as many buffers as `mostTexels` makes necessary. Those
    /// under `impostorPixels` get none.
    void upload(const CrowdFigure& figure, const Studio& studio, int mostTexels, float impostorPixels = 0);

    /// In place of the crowd's members, takes figures of one level: for each, a CrowdPlacement and a palette.
    void uploadRecords(const CrowdFigure& figure, int level, std::span<const glm::vec4> records);

    /// The members that are in view, but too small for a mesh.
    [[nodiscard]] std::span<const std::uint32_t> impostors() const { return visible_.impostors(); }

    /// Of the shadow under a member, in the model's units.
    [[nodiscard]] static float blobRadius(const Crowd& crowd) { return 0.26F * crowd.model().layout.modelSize; }

    void drawOpaque(const Studio& studio);
    void drawTransparent(const Studio& studio);

    /// A blob shadow on the ground under each member. A shadow map would double the vertices.
    void drawSpots(const Ground& ground, const Studio& studio);

    /// Frees the buffers.
    void release();

    [[nodiscard]] const CrowdCosts& costs() const { return costs_; }

private:
    /// Visible members of one level whose records lie together in one buffer.
    struct Run {
        int level;
        std::size_t chunk;
        std::size_t first; ///< In the visible members.
        std::size_t count;
    };

    void fillChunk(std::span<const std::uint32_t> members, gl::DataTexture& chunk);
    void drawBatches(bool blended, const Studio& studio);
    void drawRun(const Run& run, const CrowdBatch& batch, const Studio& studio);
    void drawSkinnedOnCpu(const Run& run, const CrowdBatch& batch, const std::function<void(std::size_t, int)>& draw);
    [[nodiscard]] int firstTexelOf(std::size_t visible) const;

    Programs& programs_;
    GpuModels& models_;
    CrowdFigure figure_{};
    VisibleMembers visible_;
    std::vector<gl::DataTexture> chunks_;
    std::unique_ptr<GpuPoser> gpuPoser_;
    int paletteInRecord_ = 0;
    std::size_t recordTexels_ = 0;
    std::size_t recordsPerChunk_ = 1;
    std::vector<Run> runs_;
    std::vector<SkinnedVertex> skinned_;
    gl::Buffer skinnedBuffer_;
    gl::VertexArray noAttributes_;
    CrowdCosts costs_;
};

} // namespace rigscope
