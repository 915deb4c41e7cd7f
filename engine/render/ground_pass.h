#pragma once

#include "engine/render/studio.h"

namespace rigscope {

/// A grid that fades into the background, and the shadow on it.
class GroundPass {
public:
    explicit GroundPass(Programs& programs) : programs_(programs) {}

    void draw(const Frame& frame, const Studio& studio);

private:
    void drawShadow(const Frame& frame, const Studio& studio);
    void drawPatch(const Bounds& patch, unsigned features, const Ground& ground, const Studio& studio);

    Programs& programs_;
    gl::VertexArray noAttributes_;
};

} // namespace rigscope
