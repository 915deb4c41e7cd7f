#include "widgets/modes/review/clip_grid.h"

#include "engine/view/skeleton_overlay.h"
#include "widgets/text.h"

#include <QApplication>

namespace rigscope {

ClipGrid::ClipGrid(const Editor& editor, float aspect) : editor_(editor) {
    const std::vector<int>& listed = editor.selection.listedClips();
    const auto chosen = std::ranges::find(listed, editor.playback.clipIndex());
    const auto total = static_cast<int>(listed.size());
    page_ = chosen == listed.end() ? 0 : static_cast<int>(chosen - listed.begin()) / clipsOnAPage;
    pages_ = (total + clipsOnAPage - 1) / clipsOnAPage;
    clips_.assign(listed.begin() + page_ * clipsOnAPage, listed.begin() + std::min((page_ + 1) * clipsOnAPage, total));

    figure_.add(editor.character().restBounds, toMatrix(editor.workspace().placement));
    const glm::vec3 size = figure_.size();
    const float height = std::max({size.y, 0.7F * std::max(size.x, size.z), 1e-6F});
    cellSize_ = {std::max(1.05F * height, 0.9F * std::max(size.x, size.z)), 1.45F * height};
    // The same for every page, so that the camera can stay.
    const int cells = std::clamp(total, 1, clipsOnAPage);
    float least = INFINITY;
    for (int columns = 1; columns <= cells; ++columns) {
        const glm::ivec2 counts(columns, (cells + columns - 1) / columns);
        const glm::vec2 extent = glm::vec2(counts) * cellSize_;
        if (const float needed = std::max(extent.x / aspect, extent.y); needed < least) {
            least = needed;
            counts_ = counts;
        }
    }
}

glm::vec3 ClipGrid::centerOf(int cell) const {
    const glm::vec2 place = (glm::vec2(cell % counts_.x, cell / counts_.x) - glm::vec2(counts_ - 1) / 2.F) * cellSize_;
    return figure_.center() + editor_.view.camera().axes() * glm::vec3(place.x, -place.y, 0);
}

Picture ClipGrid::compose(double seconds) const {
    const Scene& scene = editor_.document.scene();
    const Character& character = *scene.character;
    Picture picture{.frame = {.ground = groundOf(scene)}, .hasGround = false};
    const glm::mat4 placement = toMatrix(scene.workspace.placement);
    for (int cell = 0; const int clip : clips_) {
        const Pose pose =
            poseAt(scene, {.clip = character.clips[clip], .wrap = Wrap::loop, .posedByHand = false}, seconds);
        // Whoever walks off is kept in their cell. A take rests with its hips at the origin, and so is lowered too.
        Bounds joints;
        for (const int joint : character.joints)
            if (!character.isGroundRoot(joint) || character.model->instances.empty())
                joints.add(transformPoint(placement, originOf(pose.model[joint])));
        const glm::vec3 away = joints.empty() ? glm::vec3(0) : joints.center() - figure_.center();
        const glm::vec3 slack = glm::vec3(0.15F, character.model->instances.empty() ? 0 : 0.4F, 0.15F) * cellSize_.x;
        const glm::vec3 shift = centerOf(cell++) - figure_.center() - (away - glm::clamp(away, -slack, slack));
        const std::size_t figure = addCharacter(picture.frame, scene, pose, toMatrix({shift}));
        if (editor_.view.options().skeleton || character.model->instances.empty())
            addSkeleton(picture.frame.overlay, editor_.bones.rig(), pose, picture.frame.figures[figure].world);
    }
    picture.alsoInView.add(figure_.center());
    picture.flatSize = glm::vec2(counts_) * cellSize_;
    if (pages_ > 1) picture.captions.push_back({QString("Page %1 of %2").arg(page_ + 1).arg(pages_), colors::middle});
    return picture;
}

std::array<glm::vec2, 2> ClipGrid::cornersOf(int cell, const Projection& view) const {
    const glm::vec3 half = view.camera().axes() * glm::vec3(cellSize_.x, -cellSize_.y, 0) / 2.F;
    return {view.toPixel(centerOf(cell) - half).value_or(glm::vec2(0)),
            view.toPixel(centerOf(cell) + half).value_or(glm::vec2(0))};
}

void ClipGrid::drawLabels(Hud& hud, const Projection& view) const {
    constexpr std::array tones = {colors::middle, colors::axes[1], colors::wrong};
    const Character& character = editor_.character();
    QStringList titles;
    for (const int clip : clips_) titles << shown(character.clipTitle(clip));
    for (int cell = 0; cell < titles.size(); ++cell) {
        const auto [from, to] = cornersOf(cell, view);
        const Mark mark = editor_.workspace().review.markOf(character.refOf(clips_[cell]));
        const glm::vec4 tone = tones[static_cast<int>(mark)];
        const QString title = elidedAmong(titles[cell], {titles.value(cell - 1), titles.value(cell + 1)},
                                          QFontMetrics(QApplication::font()), static_cast<int>(to.x - from.x) - 16);
        hud.tag({(from.x + to.x) / 2, to.y - 3}, title, tone, {0.5F, 1});
        if (mark != Mark::none) hud.tag({to.x - 4, from.y + 4}, mark == Mark::ok ? "OK" : "Redo", tone, {1, 0});
        if (clips_[cell] == editor_.playback.clipIndex())
            hud.line(std::array{from, glm::vec2(to.x, from.y), to, glm::vec2(from.x, to.y), from}, colors::selected,
                     1.5F);
    }
}

std::optional<int> ClipGrid::clipAt(const Projection& view, glm::vec2 pixel) const {
    for (int cell = 0; cell < std::ssize(clips_); ++cell)
        if (const auto [from, to] = cornersOf(cell, view); pixel == glm::clamp(pixel, from, to)) return clips_[cell];
    return {};
}

} // namespace rigscope
