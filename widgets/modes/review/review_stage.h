#pragma once

#include "widgets/modes/review/clip_grid.h"

#include <QElapsedTimer>

namespace rigscope {

/// The grid of clips; or else the character with its older version, in step; or else the character alone.
class ReviewStage : public Stage {
public:
    explicit ReviewStage(Editor& edited);

    [[nodiscard]] Picture compose() override;
    void drawHud(Hud& hud, const Projection& view, Quality quality, bool softwareDriver) const override;
    bool click(const Picture& picture, const Projection& view, glm::vec2 pixel) override;

private:
    [[nodiscard]] bool showsGrid() const;
    [[nodiscard]] Picture composeVersions(const Versions::Outcome& outcome) const;
    void paintChanges(Picture& picture, const Versions::Outcome& outcome, const Pose& olderPose) const;
    void follow();

    enum class Layout : std::uint8_t { alone, beside, overlaid, grid };
    std::pair<Layout, std::size_t> layout_;
    QTimer gridClock_; ///< The grid runs on when the chosen clip ends, or another is chosen.
    QElapsedTimer sinceTick_;
    double gridSeconds_ = 0;
};

} // namespace rigscope
