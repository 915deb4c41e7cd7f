#pragma once

#include "engine/render/renderer.h"

#include <vector>

namespace rigscope {

/// Lowers the quality of a moving picture until it holds 30 frames a second, with a margin. A still picture is always
/// drawn in full.
class QualityGovernor {
public:
    [[nodiscard]] Quality quality() const { return quality_; }

    /// Starts again from the best that such a driver may manage.
    void reset(bool softwareDriver);

    /// Call for each frame of a moving picture, with the time since the one before.
    void addFrame(double seconds);

private:
    Quality quality_ = Quality::high;
    std::vector<double> recent_;
};

} // namespace rigscope
