#include "widgets/modes/review/review_stage.h"

#include "engine/view/skeleton_overlay.h"
#include "widgets/assign.h"
#include "widgets/modes/review/review_mode.h"
#include "widgets/text.h"
#include "widgets/viewport/motion_marks.h"

namespace rigscope {

ReviewStage::ReviewStage(Editor& edited) : Stage(edited) {
    gridClock_.setInterval(16);
    connect(&gridClock_, &QTimer::timeout, this, [this] {
        gridSeconds_ += static_cast<double>(sinceTick_.restart()) / 1000 * editor.playback.speed();
        emit moved();
    });
    connect(&editor.versions, &Versions::changed, this, &ReviewStage::follow, Qt::QueuedConnection);
    connect(&editor.selection, &Selection::listedClipsChanged, this, &ReviewStage::follow, Qt::QueuedConnection);
    connect(&editor.view, &ViewState::changed, this, &ReviewStage::follow);
    connect(&editor.playback, &Playback::stateChanged, this, &ReviewStage::follow, Qt::QueuedConnection);
}

bool ReviewStage::showsGrid() const {
    return editor.view.options().grid && !editor.selection.listedClips().empty();
}

void ReviewStage::follow() {
    const bool isOn = editor.view.options().mode == reviewMode;
    const bool runs = isOn && showsGrid() && editor.playback.wantsToPlay();
    if (runs && !gridClock_.isActive()) {
        gridSeconds_ = editor.playback.time();
        sinceTick_.start();
        gridClock_.start();
    }
    if (!runs) gridClock_.stop();
    if (!isOn) return;
    emit changed();

    // While the next comparison is made, the view keeps the room for it.
    if (!showsGrid() && editor.versions.isBusy() && layout_.first != Layout::grid) return;
    const Layout ofVersions = editor.view.options().overlaysVersions ? Layout::overlaid : Layout::beside;
    std::pair<Layout, std::size_t> wanted(editor.versions.outcome() ? ofVersions : Layout::alone, 0);
    if (showsGrid())
        wanted = {Layout::grid, std::min<std::size_t>(editor.selection.listedClips().size(), ClipGrid::clipsOnAPage)};
    const bool wasGrid = layout_.first == Layout::grid;
    if (assignChanges(layout_, wanted)) wasGrid || showsGrid() ? emit rearranged() : emit resized();
}

Picture ReviewStage::compose() {
    if (showsGrid())
        return ClipGrid(editor, aspect).compose(gridClock_.isActive() ? gridSeconds_ : editor.playback.time());
    const Versions::Outcome* outcome = editor.versions.outcome();
    return outcome ? composeVersions(*outcome) : Stage::compose();
}

Picture ReviewStage::composeVersions(const Versions::Outcome& outcome) const {
    const ViewOptions& options = editor.view.options();
    const Character& older = *outcome.older.character;
    const std::optional<int> clip = editor.playback.clipIndex();
    SceneMotion motion = editor.shownMotion();
    motion.springs.reset();
    Picture picture = plainPicture(poseAt(editor.document.scene(), motion, editor.playback.time()));
    addBones(picture, 0);
    addMotionMarks(picture, editor);

    const Clip* oldClip = clip ? older.clips.at(outcome.diff.olderClips[*clip]) : nullptr;
    motion.clip = oldClip ? std::optional(*oldClip) : std::nullopt;
    if (motion.followed) motion.followed = outcome.diff.olderNodes[*motion.followed];
    if (motion.followed == noNode) motion.followed.reset();
    const Pose olderPose = poseAt(outcome.older, motion, editor.playback.time());
    const bool isNewClip = clip && !oldClip && options.pose == PoseKind::animated;
    if (isNewClip) picture.captions.push_back({"The older version has no such clip", colors::ghostB});
    if (options.paintsChanges && !isNewClip) paintChanges(picture, outcome, olderPose);

    Frame& frame = picture.frame;
    const glm::vec3 here = frame.ground.center;
    const glm::vec3 apart =
        options.overlaysVersions ? glm::vec3(0) : -besideOffset(editor.document.scene(), editor.view.camera());
    const std::size_t first = addCharacter(frame, outcome.older, olderPose, toMatrix({apart}));
    const std::optional<glm::vec4> tint = options.overlaysVersions ? std::optional(colors::ghostB) : std::nullopt;
    addSkeleton(frame.overlay, older, olderPose, frame.figures[first].world,
                {.allBones = picture.showsSkeleton, .color = tint});
    if (tint) {
        for (Figure& figure : std::span(frame.figures).subspan(first)) figure.ghost = colors::withAlpha(*tint, 0.5F);
        picture.captions.push_back({"See-through: " + outcome.title, *tint});
        return picture;
    }
    frame.ground.center += apart / 2.F;
    picture.captions.push_back({outcome.title, colors::ghostB, here + apart});
    picture.captions.push_back({"Now", colors::middle, here});
    return picture;
}

void ReviewStage::paintChanges(Picture& picture, const Versions::Outcome& outcome, const Pose& olderPose) const {
    const VersionDiff& diff = outcome.diff;
    // The scale holds for the whole clip, so that colours can be compared from frame to frame.
    float hottest = diff.meshes.empty() ? 0 : diff.meshes.front().distance;
    if (const auto change = std::ranges::find(diff.motion, editor.playback.clipIndex(), &MotionChange::clip);
        change != diff.motion.end() && editor.view.options().pose == PoseKind::animated)
        hottest = std::max(hottest, change->distance);
    // An all-grey figure would say less than the figure itself.
    if (hottest < 1e-4F * editor.character().restBounds.radius() || hottest == 0 ||
        editor.character().model->instances.empty())
        return;

    Figure& figure = picture.frame.figures[0];
    figure.paint = std::make_shared<const VertexPaint>(paintAmounts(
        distancesInPose(diff, *outcome.older.character->model, olderPose, *figure.model, figure.pose), hottest));
    picture.scale = {
        "Distance from the older version", VertexPaint::Style::heat, {"0", inMetres(hottest / 2), inMetres(hottest)}};
}

void ReviewStage::drawHud(Hud& hud, const Projection& view, Quality /*quality*/, bool /*softwareDriver*/) const {
    if (showsGrid()) ClipGrid(editor, aspect).drawLabels(hud, view);
}

bool ReviewStage::click(const Picture& /*picture*/, const Projection& view, glm::vec2 pixel) {
    if (showsGrid()) editor.playback.selectClip(ClipGrid(editor, aspect).clipAt(view, pixel).value_or(-1));
    return showsGrid();
}

} // namespace rigscope
