#include "widgets/viewport/motion_marks.h"

#include "engine/scene/clip_events.h"
#include "engine/view/colors.h"
#include "widgets/text.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {
namespace {

/// The time that far from now: round the loop if the clip loops, and otherwise within it.
double timeFromNow(const Playback& playback, double seconds) {
    return wrapTime(playback.time() + seconds, playback.duration(),
                    playback.wrap() == Wrap::loop ? Wrap::loop : Wrap::once);
}

void addOnionSkins(Frame& frame, const Editor& editor) {
    constexpr double spacing = 0.1;
    // Pushed back along the lines of sight, they look the same but no longer tint the character.
    const Camera& camera = editor.view.camera();
    const float depth = frame.bounds.radius();
    const float growth = camera.orthographic ? 1 : 1 + depth / camera.distance;
    const glm::mat4 behind =
        toMatrix({.translation = camera.orthographic ? -depth * camera.axes()[2] : (1 - growth) * camera.eye(),
                  .scale = glm::vec3(growth)});
    for (const int step : {-1, 1, -2, 2})
        addGhost(frame, editor.poseAt(timeFromNow(editor.playback, step * spacing)),
                 colors::withAlpha(step < 0 ? colors::ghostA : colors::ghostB, std::abs(step) == 1 ? 0.36F : 0.2F),
                 behind);
}

void addTrails(Frame& frame, const Editor& editor) {
    constexpr int steps = 48;
    constexpr double longest = 2;
    const Character& character = editor.character();
    const double span = std::min(editor.playback.duration(), longest);
    const double start = std::clamp(editor.playback.time() - span / 2, 0.0, editor.playback.duration() - span);
    // On a fixed grid of times, so that a trail's shape does not shimmer as it moves on.
    const double first = span > 0 ? std::floor(start / span * steps) : 0;
    // A socket's trail is that of its place on the bone.
    std::vector<std::pair<int, glm::vec3>> points;
    for (const std::string& name : editor.workspace().motion.trails) {
        const std::vector<Attachment>& attachments = editor.workspace().attachments;
        const auto socket = std::ranges::find(attachments, name, &Attachment::name);
        const Attachment traced = socket == attachments.end() ? Attachment{name} : *socket;
        if (const std::optional<int> node = character.skeleton().find(traced.bone))
            points.emplace_back(*node, traced.grip.translation);
    }
    const glm::mat4 world = frame.figures[0].world;
    Pose before;
    for (int step = 0; step <= steps && span > 0; ++step) {
        const double time = (first + step) * span / steps;
        Pose pose = editor.poseAt(time);
        for (const auto& [node, offset] : points)
            if (step > 0)
                frame.overlay.lines.push_back({transformPoint(world * before.model[node], offset),
                                               transformPoint(world * pose.model[node], offset),
                                               colors::withAlpha(colors::ofSide(character.sides[node]),
                                                                 time <= editor.playback.time() ? 1 : 0.45F),
                                               2});
        before = std::move(pose);
    }
}

/// For the camera to follow root motion is to stay in place while the ground moves. Nothing then grows without bound.
void addRootMotion(Picture& picture, const Editor& editor) {
    const MotionView& motion = editor.workspace().motion;
    if (motion.rootMode != RootMode::travelling && !motion.showPath && !motion.scrollFloor) return;
    const Playback& playback = editor.playback;
    Frame& frame = picture.frame;
    const glm::mat4 world = frame.figures[0].world;
    const std::optional<int> carrier = editor.motion.carrier();
    glm::vec3 groundShift = motion.rootMode == RootMode::travelling
                                ? editor.motion.travel(playback.time(), playback.loops())
                                : glm::vec3(0);
    if (motion.scrollFloor)
        groundShift -=
            editor.motion.footwork().groundVelocity *
            static_cast<float>(playback.time() + playback.loops() * (playback.range().second - playback.range().first));
    groundShift = glm::mat3(world) * groundShift;
    frame.ground.scroll = {groundShift.x, groundShift.z};
    if (!motion.showPath || !carrier || playback.duration() <= 0) return;

    constexpr int steps = 100;
    const glm::vec3 here = originOf(frame.figures[0].pose.model[*carrier]) - editor.motion.travel(playback.time());
    const auto pathAt = [&](int step) {
        const glm::vec3 point = transformPoint(world, here + editor.motion.travel(playback.duration() * step / steps));
        return glm::vec3(point.x, frame.ground.center.y, point.z);
    };
    for (int step = 0; step < steps; ++step)
        frame.overlay.lines.push_back({pathAt(step), pathAt(step + 1), colors::selected, 2});
    const double window = std::min(0.1, playback.duration());
    const double from = std::clamp(playback.time() - window / 2, 0.0, playback.duration() - window);
    picture.captions.push_back(
        {QString("Root speed %1 m/s")
             .arg(fixed(glm::distance(editor.motion.travel(from), editor.motion.travel(from + window)) / window, 2)),
         colors::selected});
}

} // namespace

void addGhost(Frame& frame, Pose pose, const glm::vec4& color, const glm::mat4& moved) {
    const Figure& main = frame.figures[0];
    Figure ghost{.model = main.model,
                 .pose = std::move(pose),
                 .world = moved * main.world,
                 .hidden = main.hidden,
                 .ghost = color};
    frame.figures.push_back(std::move(ghost));
}

void addMotionMarks(Picture& picture, const Editor& editor) {
    const Workspace& workspace = editor.workspace();
    if (!workspace.posedBones.empty()) picture.captions.push_back({"Bones are posed by hand", colors::selected});
    if (editor.view.options().pose != PoseKind::animated) return;
    if (workspace.motion.onionSkins) addOnionSkins(picture.frame, editor);
    if (!workspace.motion.trails.empty()) addTrails(picture.frame, editor);
    if (editor.playback.blend()) return;
    if (editor.motion.isInPlace()) picture.captions.push_back({"In place", colors::selected});
    addRootMotion(picture, editor);
    for (const Note& note : workspace.review.notes)
        if (note.clip == editor.playback.clipRef() && !editor.playback.isPlaying() &&
            editor.playback.frameAt(note.time) == editor.playback.frameAt(editor.playback.time()))
            picture.captions.push_back({"Note: " + shown(note.text).left(70), colors::left});
    for (const ClipEvent& event : eventsOf(editor.document.scene()))
        if (const double since = editor.playback.time() - event.time;
            event.clip == editor.playback.clipIndex() && since > -1e-4 && since < 0.2)
            picture.captions.push_back({"Event: " + shown(event.name), colors::ghostA});
}

} // namespace rigscope
