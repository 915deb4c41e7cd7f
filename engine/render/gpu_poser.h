#pragma once

#include "engine/render/program.h"
#include "engine/view/frame.h"

namespace rigscope {

/// Evaluates a crowd's poses in a vertex shader. The baked clips go to the driver once; a frame sends only where each
/// member stands and which segments it plays.
class GpuPoser {
public:
    static constexpr int paletteInRecord = 6;
    static constexpr std::size_t sentTexels = 5; ///< For each member.

    [[nodiscard]] static std::size_t recordTexels(const PaletteLayout& layout) {
        return paletteInRecord + (layout.texels() + 2) / 3 * 3;
    }

    /// Replaces `records` by those of these members. The crowd must be one that is posed on the GPU.
    void pose(const CrowdFigure& figure, std::span<const std::uint32_t> members, gl::DataTexture& records);

private:
    void uploadTable(const Crowd& crowd);

    Program program_{"crowd_poses", 0, {}, std::array{"first", "second", "third"}};
    gl::VertexArray noAttributes_;
    gl::DataTexture table_;
    gl::DataTexture members_;
    std::uint64_t crowd_ = 0;
    std::vector<std::size_t> firstTexelOfClip_;
};

} // namespace rigscope
