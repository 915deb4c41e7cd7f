#pragma once

#include "engine/render/crowd_pass.h"

namespace rigscope {

/// Draws a crowd's smallest members as sprites, which play by themselves: a frame sends only their numbers.
///
/// The atlas is drawn once, in the crowd's own light. It has a row for each of a few phases of each clip, and in that
/// a cell for each heading at each pitch.
class ImpostorPass {
public:
    ImpostorPass(Programs& programs, GpuModels& models) : programs_(programs), meshes_(programs, models) {}

    /// The size on screen under which a member of that crowd gets a sprite; 0 if none does.
    [[nodiscard]] static float pixelsFor(const CrowdFigure& figure);

    /// Brings the atlas and the members up to date if any are to be drawn. It may leave another framebuffer bound.
    void prepare(const Frame& frame, std::span<const std::uint32_t> members, const Studio& studio);

    void draw(const Studio& studio);
    void drawSpots(const Ground& ground, const Studio& studio);

    /// Adds what the last frame spent here.
    void addCosts(CrowdCosts& costs) const;

private:
    /// What the atlas depends on.
    struct AtlasKey {
        std::uint64_t crowd = 0;
        glm::mat4 stance{1};
        Look look = {};
        std::shared_ptr<const Environment> panorama = {};
        float yaw = 0;

        bool operator==(const AtlasKey&) const = default;
    };

    void drawAtlas(const CrowdFigure& figure, const Studio& studio);
    void uploadMembers(const CrowdFigure& figure);
    Program& useProgram(unsigned features, const Studio& studio);
    void drawPoints();

    Programs& programs_;
    CrowdPass meshes_;
    const Crowd* crowd_ = nullptr;
    AtlasKey key_;
    gl::Texture atlas_;
    bool hasMipmaps_ = false;
    gl::DataTexture spheres_;
    int phases_ = 1;
    int rows_ = 1;
    std::uint64_t population_ = 0;
    double clockAtUpload_ = 0;
    gl::VertexArray vertexArray_;
    gl::Buffer members_;
    gl::Buffer order_;
    CrowdCosts costs_;
};

} // namespace rigscope
