#include "engine/capture/portrait.h"

#include "engine/scene/pose_evaluator.h"
#include "engine/view/skeleton_overlay.h"

namespace rigscope {
namespace {

double tellingTime(const Character& character, const Clip& clip) {
    constexpr int samples = 12;
    LocalPose start;
    LocalPose pose;
    sampleClip(character.skeleton(), &clip, 0, start);
    double best = 0;
    float furthest = 0;
    for (int sample = 1; sample <= samples; ++sample) {
        const double time = clip.duration() * sample / samples;
        sampleClip(character.skeleton(), &clip, time, pose);
        float degrees = 0;
        for (const int joint : character.joints)
            degrees += degreesBetween(start.transforms[joint].rotation, pose.transforms[joint].rotation);
        if (degrees <= furthest) continue;
        furthest = degrees;
        best = time;
    }
    return best;
}

} // namespace

Frame composePortrait(const Scene& scene, const Pose& pose, bool skeleton) {
    Frame frame = composeFrame(scene, pose);
    if (skeleton || scene.character->model->instances.empty())
        addSkeleton(frame.overlay, *scene.character, pose, frame.figures[0].world);
    return frame;
}

Pose tellingPose(const Character& character, const Clip& clip) {
    Pose pose;
    evaluatePose(character.skeleton(), &clip, tellingTime(character, clip), pose);
    return pose;
}

Pose thumbnailPose(const Scene& scene, int clip) {
    const Clip& shown = scene.character->clips[clip];
    return poseAt(scene, {.clip = shown, .posedByHand = false}, tellingTime(*scene.character, shown));
}

Frame composeThumbnail(const Scene& scene, int clip, int side) {
    Frame frame = composePortrait(scene, thumbnailPose(scene, clip));
    if (scene.character->model->instances.empty())
        for (Overlay::Line& line : frame.overlay.lines)
            if (line.color.a == 1) line.width = static_cast<float>(side) / 14;
    return frame;
}

Result<Image> drawFilling(OffscreenRenderer& renderer, const Frame& frame, glm::ivec2 size,
                          const DrawOptions& options) {
    Camera camera;
    camera.orbit({frame.frontYaw, 0});
    camera.frame(tightBounds(frame), static_cast<float>(size.x) / static_cast<float>(size.y));
    return renderer.draw(frame, camera, size, options);
}

} // namespace rigscope
