#include "engine/scene/pose_evaluator.h"

#include "engine/anim/root_motion.h"
#include "engine/rig/face.h"
#include "engine/scene/ik_preview.h"

#include <algorithm>
#include <cassert>

namespace rigscope {
namespace {

void sampleMotion(const Skeleton& skeleton, const SceneMotion& motion, double seconds, LocalPose& out) {
    const double time = wrapTime(motion.start + seconds, motion.duration(), motion.wrap);
    if (motion.blend) {
        motion.blend->sample(time, out);
        return;
    }
    assert(!motion.clip || motion.clip->fits(skeleton));
    sampleClip(skeleton, motion.clip ? &*motion.clip : nullptr, time, out);
    if (motion.clip && motion.followed)
        offsetBone(skeleton, *motion.followed, -travelAt(skeleton, *motion.clip, *motion.followed, time), out);
    if (const std::optional<SceneMotion::Mix>& mix = motion.mix)
        blendClip(skeleton, mix->clip, wrapTime(mix->start + seconds, mix->clip.duration(), motion.wrap), mix->weight,
                  out);
}

void poseFace(const Scene& scene, Pose& pose) {
    const std::optional<glm::vec2> gaze = gazeIn(scene, pose);
    if (!gaze && scene.workspace.expressions.empty()) return;
    applyFace(*scene.character->model, scene.workspace.expressions, gaze, pose.local);
    applyMorphOverrides(scene, pose.local);
    finishPose(scene.character->skeleton(), pose);
}

} // namespace

double SceneMotion::duration() const {
    if (blend) return blend->duration();
    return clip ? clip->duration() : 0;
}

Pose poseAt(const Scene& scene, const SceneMotion& motion, double seconds) {
    const Skeleton& skeleton = scene.character->skeleton();
    Pose pose{.skinning = motion.skinning};
    if (motion.kind == PoseKind::bind) {
        evaluateBindPose(skeleton, pose);
        applyMorphOverrides(scene, pose.local);
        return pose;
    }
    if (motion.kind == PoseKind::rest)
        sampleRest(skeleton, pose.local);
    else
        sampleMotion(skeleton, motion, seconds, pose.local);
    if (motion.springs && motion.kind == PoseKind::animated)
        motion.springs->apply(wrapTime(motion.start + seconds, motion.duration(), motion.wrap), pose.local);
    applyMorphOverrides(scene, pose.local);
    if (motion.posedByHand) applyPosedBones(scene, pose.local);
    finishPose(skeleton, pose);
    if (!motion.posedByHand || !checkPose(scene, pose)) return pose;
    applyIkPreview(scene, pose);
    poseFace(scene, pose);
    return pose;
}

std::shared_ptr<const SpringMotion> springsFor(const Scene& scene, SceneMotion motion) {
    const ModelPtr& model = scene.character->model;
    if (model->avatar.springs.empty() || (!motion.clip && !motion.blend)) return {};
    if (motion.mix) motion.mix->start -= motion.start;
    motion.start = 0;
    motion.wrap = Wrap::once;
    motion.followed.reset();
    motion.springs.reset();
    return std::make_shared<const SpringMotion>(
        *model, motion.duration(),
        [model, motion](double seconds, LocalPose& pose) { sampleMotion(model->skeleton, motion, seconds, pose); });
}

std::optional<glm::vec2> gazeIn(const Scene& scene, const Pose& pose) {
    const Model& model = *scene.character->model;
    if (!model.avatar.gaze) return {};
    const std::optional<glm::vec3>& target = scene.workspace.lookAt;
    return scene.workspace.gaze || !target ? scene.workspace.gaze : gazeTowards(model, pose, *target);
}

Result<> checkPose(const Scene& scene, const Pose& pose) {
    if (std::ranges::all_of(pose.model, [](const glm::mat4& node) { return isFinite(node); })) return {};
    return failIn(scene.character->model->file, "in this pose its transforms multiply to an infinite number");
}

void applyMorphOverrides(const Scene& scene, LocalPose& pose) {
    assert(std::ssize(pose.morphWeights) == scene.character->skeleton().morphCount());
    const Character& character = *scene.character;
    for (std::size_t instance = 0; instance < character.meshNames.size(); ++instance) {
        const auto weights = scene.workspace.morphWeights.find(character.meshNames[instance]);
        if (weights == scene.workspace.morphWeights.end()) continue;
        const int index = character.model->instances[instance].node;
        const Node& node = character.skeleton().node(index);
        for (std::size_t target = 0; target < node.morphs.size(); ++target)
            if (const auto weight = weights->second.find(morphLabel(node, target)); weight != weights->second.end())
                pose.morphWeights[character.skeleton().morphOffset(index) + target] = weight->second;
    }
}

void applyPosedBones(const Scene& scene, LocalPose& pose) {
    assert(std::ssize(pose.transforms) == scene.character->skeleton().size());
    for (const auto& [bone, offset] : scene.workspace.posedBones)
        if (const std::optional<int> node = scene.character->skeleton().find(bone)) {
            Transform& local = pose.transforms[*node];
            local = {transformPoint(toMatrix(local), offset.translation), local.rotation * offset.rotation,
                     local.scale * offset.scale};
        }
}

} // namespace rigscope
