#include "engine/render/portrait.h"

#include "engine/scene/skeleton_overlay.h"

namespace rigscope {

Frame composePortrait(const Scene& scene, const Pose& pose, bool skeleton) {
    Frame frame = composeFrame(scene, pose);
    if (skeleton || scene.character->model->instances.empty())
        addSkeleton(frame.overlay, *scene.character, pose, frame.figures[0].world);
    return frame;
}

Pose tellingPose(const Character& character, const Clip& clip) {
    constexpr int samples = 12;
    Pose start;
    evaluatePose(character.skeleton(), &clip, 0, start);
    Pose best = start;
    float furthest = 0;
    for (int sample = 1; sample <= samples; ++sample) {
        Pose pose;
        evaluatePose(character.skeleton(), &clip, clip.duration() * sample / samples, pose);
        float turned = 0;
        for (const int joint : character.joints)
            turned += degreesBetween(start.local.transforms[joint].rotation, pose.local.transforms[joint].rotation);
        if (turned <= furthest) continue;
        furthest = turned;
        best = std::move(pose);
    }
    return best;
}

Result<Image> drawFilling(OffscreenRenderer& renderer, const Frame& frame, glm::ivec2 size,
                          const DrawOptions& options) {
    Camera camera;
    camera.frame(tightBounds(frame), static_cast<float>(size.x) / static_cast<float>(size.y));
    return renderer.draw(frame, camera, size, options);
}

} // namespace rigscope
