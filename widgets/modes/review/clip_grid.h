#pragma once

#include "widgets/viewport/stage.h"

namespace rigscope {

/// The page of the listed clips that has the chosen one, each on a figure of its own, in rows across the view.
class ClipGrid {
public:
    static constexpr int clipsOnAPage = 12;

    /// `aspect` is the view's width in heights.
    ClipGrid(const Editor& editor, float aspect);

    /// Each clip loops, and is that many seconds in.
    [[nodiscard]] Picture compose(double seconds) const;
    /// Names and marks, and a frame around the chosen clip.
    void drawLabels(Hud& hud, const Projection& view) const;
    [[nodiscard]] std::optional<int> clipAt(const Projection& view, glm::vec2 pixel) const;
    /// In the world.
    [[nodiscard]] glm::vec3 centerOf(int cell) const;

private:
    /// The top left and the bottom right, in pixels.
    [[nodiscard]] std::array<glm::vec2, 2> cornersOf(int cell, const Projection& view) const;

    const Editor& editor_;
    std::vector<int> clips_;
    int page_ = 0;
    int pages_ = 1;
    glm::ivec2 counts_{1};
    glm::vec2 cellSize_{1};
    Bounds figure_;
};

} // namespace rigscope
