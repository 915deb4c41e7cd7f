#pragma once

#include "engine/render/draw_list.h"
#include "engine/render/studio.h"

namespace rigscope {

class MeshPass {
public:
    MeshPass(Programs& programs, const DrawList& list) : programs_(programs), list_(list) {}

    /// Leaves the map bound to its unit, and its own framebuffer bound.
    void drawShadowMap(const Studio& studio);
    void drawOpaque(const Studio& studio);

    /// Blended and refracting materials.
    void drawTransparent(const Studio& studio);
    void drawGhosts(const Studio& studio);
    void drawWireframe(const Studio& studio);

private:
    Program& prepare(const DrawItem& item, unsigned features, const Studio& studio);
    void drawShaded(const DrawItem& item, const Studio& studio);
    void drawOutline(const DrawItem& item, unsigned features, const Studio& studio);
    void drawGhost(std::span<const DrawItem> items, const Studio& studio);

    Programs& programs_;
    const DrawList& list_;
    gl::Framebuffer shadowFramebuffer_;
    gl::Texture shadowMap_;
    int shadowMapSize_ = 0;
};

} // namespace rigscope
