#include "engine/rig/retarget/base_pose.h"

#include "engine/model/hierarchy.h"

#include <cmath>

namespace rigscope::retargeting {
namespace {

constexpr int mostStarts = 64;
constexpr int mostMoments = 120;
constexpr int mostSampledNodes = 1'000'000;

BasePose baseFrom(const Model& model, const Anatomy& anatomy, ReferenceKind kind, std::vector<Transform> local) {
    const Figure figure = figureOf(model.skeleton, local);
    const std::optional<glm::quat> standing = standingAxes(anatomy, figure);
    const glm::quat axes = standing.value_or(axesFrom(trunkUp(anatomy, figure), trunkLeft(anatomy, figure)));
    return {kind, {}, rotated(figure, glm::conjugate(axes)), std::move(local), axes, standing.has_value()};
}

BasePose baseFromClip(const Model& model, const Anatomy& anatomy, const Clip* clip) {
    LocalPose pose;
    sampleClip(model.skeleton, clip, 0, pose);
    for (int node = 0; node < model.skeleton.size(); ++node)
        pose.transforms[node].scale = model.skeleton.node(node).rest.scale;
    BasePose base = baseFrom(model, anatomy, clip ? ReferenceKind::clip : ReferenceKind::rest, pose.transforms);
    if (clip) base.clip = clip->label();
    return base;
}

/// Scales and the limbs' lengths stay as they are at rest, because no clip will key them.
BasePose baseFromBind(const Model& model, const Anatomy& anatomy, bool isRestNeutral) {
    const Skeleton& skeleton = model.skeleton;
    // Where the rest pose is sound, it also says where hair, face and props belong.
    const std::vector<bool> isTaken =
        isRestNeutral ? withAncestors(skeleton, anatomy.isPart) : std::vector<bool>(skeleton.size(), true);

    Pose bind;
    evaluateBindPose(skeleton, bind);
    std::vector<Transform>& local = bind.local.transforms;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Transform& rest = skeleton.node(index).rest;
        local[index].scale *= glm::mix(glm::vec3(1), glm::vec3(-1), glm::lessThan(rest.scale, glm::vec3(0)));
        local[index] = isTaken[index]
                           ? Transform{local[index].translation, decompose(toMatrix(local[index])).rotation, rest.scale}
                           : rest;
    }
    for (const LimbNodes& limb : anatomy.limbs)
        for (const int joint : {limb.lower, limb.end})
            if (joint != noNode && skeleton.node(joint).parent == anatomy.anchors[joint])
                local[joint].translation = skeleton.node(joint).rest.translation;
    return baseFrom(model, anatomy, ReferenceKind::bind, std::move(local));
}

/// Each joint at its mean angle. What a walk or a dance does to one side, it mostly does to the other too.
BasePose baseFromMotion(const Model& model, const Anatomy& anatomy, const Evidence& evidence) {
    const std::span<const Figure> poses = evidence.poses();
    Figure mean = evidence.rest;
    for (const int node : std::span(anatomy.order).subspan(1)) {
        const int anchor = anatomy.anchors[node];
        glm::quat rotation(0, 0, 0, 0);
        glm::vec3 offset(0);
        for (const Figure& pose : poses) {
            const glm::quat undo = glm::conjugate(pose[anchor].rotation);
            const glm::quat relative = undo * pose[node].rotation;
            rotation += glm::dot(rotation, relative) < 0 ? -relative : relative;
            offset += undo * (pose[node].translation - pose[anchor].translation) / static_cast<float>(poses.size());
        }
        mean[node].rotation = mean[anchor].rotation * glm::normalize(rotation);
        mean[node].translation = mean[anchor].translation + mean[anchor].rotation * offset;
    }
    const glm::quat axes = axesFrom(trunkUp(anatomy, mean), trunkLeft(anatomy, mean));
    return {.kind = ReferenceKind::fromMotion,
            .figure = rotated(mean, glm::conjugate(axes)),
            .local = poseOf(model.skeleton, mean).local.transforms,
            .axes = axes};
}

/// The clip whose first frame is most like a T-pose, and null if none stands evenly with its arms spread.
const Clip* findTPoseClip(const Model& model, const Anatomy& anatomy, const Evidence& evidence) {
    const Clip* best = nullptr;
    float widest = -1;
    for (int index = 0; index < std::ssize(evidence.starts); ++index) {
        const Figure& start = evidence.starts[index];
        if (!standingAxes(anatomy, start) || !spreadsArms(anatomy, start)) continue;
        float span = 0;
        for (const int side : {0, 1})
            if (const int hand = anatomy.limbs[side].carrier(); hand != noNode)
                span += glm::distance(start[hand].translation, hipCentre(anatomy, start));
        if (span > widest) best = &model.clips[index];
        widest = std::max(widest, span);
    }
    return best;
}

} // namespace

Evidence gatherEvidence(const Model& model) {
    LocalPose pose;
    const auto figureAt = [&](const Clip* clip, double time) {
        sampleClip(model.skeleton, clip, time, pose);
        return figureOf(model.skeleton, pose.transforms);
    };
    Evidence evidence{figureAt(nullptr, 0)};
    const int budget = std::clamp(mostSampledNodes / model.skeleton.size(), 1, mostMoments);
    const int clips = std::min({model.clips.size(), mostStarts, budget});
    for (int index = 0; index < clips; ++index) {
        const Clip& clip = model.clips[index];
        evidence.starts.push_back(figureAt(&clip, 0));
        const int count = clip.duration() > 0 ? budget / clips : 1;
        for (int moment = 0; moment < count && !clip.channels().empty(); ++moment)
            evidence.moments.push_back(figureAt(&clip, clip.duration() * (moment + 0.5) / count));
    }
    return evidence;
}

BasePose chooseBasePose(const Model& model, const Anatomy& anatomy, const Evidence& evidence, ReferenceKind wanted) {
    if (wanted == ReferenceKind::fromMotion) return baseFromMotion(model, anatomy, evidence);
    BasePose rest = baseFromClip(model, anatomy, nullptr);
    if (wanted == ReferenceKind::rest) return rest;
    const Clip* tPose = findTPoseClip(model, anatomy, evidence);
    if (wanted == ReferenceKind::clip && !model.clips.empty())
        return baseFromClip(model, anatomy, tPose ? tPose : &model.clips[0]);

    std::optional<BasePose> bind;
    if (std::ranges::any_of(anatomy.limbs, [&](const LimbNodes& limb) {
            return limb.upper != noNode && model.skeleton.isJoint(limb.upper);
        }))
        bind = baseFromBind(model, anatomy, rest.isNeutral);
    if (bind && (bind->isNeutral || wanted == ReferenceKind::bind)) return *bind;
    if (rest.isNeutral && (!tPose || spreadsArms(anatomy, rest.figure))) return rest;
    if (tPose) return baseFromClip(model, anatomy, tPose);
    if (!evidence.moments.empty()) return baseFromMotion(model, anatomy, evidence);
    return bind.value_or(rest);
}

} // namespace rigscope::retargeting
