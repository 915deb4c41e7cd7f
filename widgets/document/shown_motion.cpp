#include "widgets/document/shown_motion.h"

#include "engine/anim/root_motion.h"
#include "engine/scene/frame.h"

namespace rigscope {

Pose ShownMotion::poseAt(const Scene& scene, double time) const {
    const Skeleton& skeleton = scene.character->skeleton();
    Pose pose;
    if (kind == PoseKind::bind) {
        evaluateBindPose(skeleton, pose);
        applyMorphOverrides(scene, pose.local);
        return pose;
    }

    if (!clip || kind == PoseKind::rest) {
        sampleRest(skeleton, pose.local);
    } else if (blend) {
        blend->sample(time, pose.local);
    } else {
        sampleClip(skeleton, clip, time, pose.local);
        if (heldInPlace) offsetBone(skeleton, *heldInPlace, -travelAt(skeleton, *clip, *heldInPlace, time), pose.local);
    }
    applyMorphOverrides(scene, pose.local);
    if (posedByHand) applyPosedBones(scene, pose.local);
    finishPose(skeleton, pose);
    return pose;
}

std::function<Pose(double)> ShownMotion::detached(Scene scene) const {
    return
        [motion = *this, scene = std::move(scene), ownBlend = blend ? std::make_shared<BlendPreview>(*blend) : nullptr,
         ownClip = clip ? std::make_shared<Clip>(*clip) : nullptr](double time) mutable {
            motion.blend = ownBlend.get();
            motion.clip = ownClip.get();
            return motion.poseAt(scene, time);
        };
}

} // namespace rigscope
