#include "engine/rig/retarget/stance.h"

#include "engine/anim/clip_timing.h"
#include "engine/rig/ik.h"

#include <cmath>

namespace rigscope::retargeting {

Clock clockOf(const Clip& clip) {
    // A few keys that are days apart must not claim all memory.
    double mostSteps = 36'000;
    for (const Channel& channel : clip.channels()) mostSteps = std::max<double>(mostSteps, channel.curve->keyCount());
    const double own = detectFrameRate(clip);
    const double rate = own * std::ceil(23.9 / own);
    if (!(clip.duration() > 0)) return {};
    const double steps = std::clamp(std::ceil(clip.duration() * rate - 0.05), 1.0, mostSteps);
    return {static_cast<int>(steps) + 1, clip.duration() / steps};
}

void Stance::move(const glm::vec3& offset) {
    hipCentre += offset;
    chestJoint += offset;
    for (LimbStance& limb : limbs)
        for (glm::vec3* joint : {&limb.start, &limb.middle, &limb.end}) *joint += offset;
}

float soleHeight(const LimbStance& leg, const Sole& sole) {
    const glm::vec3 up = glm::conjugate(leg.extremity) * upward;
    const glm::vec3 tip = sole.toeJoint + leg.toes * (sole.tip - sole.toeJoint);
    // The ball rolls with the toes, as the skin under their joint does.
    const glm::vec3 ball = sole.toeJoint + leg.toes * (sole.ball - sole.toeJoint);
    return leg.end.y + std::min({glm::dot(sole.heel, up), glm::dot(ball, up), glm::dot(tip, up)});
}

void reachFor(const glm::vec3& goal, const Body& body, int limb, LimbStance& stance) {
    if (glm::distance(goal, stance.end) < 1e-5F * body.legLength) return;
    const LimbNodes& nodes = body.anatomy.limbs[limb];
    const glm::vec3 joint = stance.upper * (limb < firstLeg ? -forward : forward);
    const TwoBoneSolution solution = solveTwoBone(stance.start, nodes.lower == noNode ? stance.start : stance.middle,
                                                  stance.end, {.target = goal, .bendHint = joint, .softness = 0.02F});
    stance.middle = stance.start + solution.upper * (stance.middle - stance.start);
    stance.end = solution.end;
    stance.upper = solution.upper * stance.upper;
    stance.lower = solution.lower * stance.lower;
    if (nodes.end == noNode) stance.extremity = stance.lower;
}

ClipReader::ClipReader(const Body& body, const Clip& clip) : body_(body), clip_(clip), model_(body.skeleton().size()) {
    assert(clip.fits(body.skeleton()));
}

void ClipReader::seek(double time) {
    sampleClip(body_.skeleton(), &clip_, time, pose_);
    computeModelSpace(body_.skeleton(), pose_.transforms, model_);
}

glm::quat ClipReader::rotation(int node) const {
    return glm::conjugate(body_.stageAxes) * decompose(model_[node]).rotation *
           glm::conjugate(body_.toTPose[node] * body_.base.figure[node].rotation);
}

glm::vec3 ClipReader::position(int node) const {
    return glm::conjugate(body_.stageAxes) * originOf(model_[node]) - body_.spot;
}

LimbStance ClipReader::limbStance(int index) const {
    const LimbNodes& nodes = body_.anatomy.limbs[index];
    const auto& [upper, lower] = body_.segments[index];
    const glm::vec3 upperSpan = body_.toTPose[nodes.upper] * upper.span();
    const glm::vec3 lowerSpan = body_.toTPose[nodes.last()] * lower.span();

    LimbStance limb{.start = position(nodes.upper), .upper = rotation(upper.lastLinkOr(nodes.upper))};
    limb.lower = nodes.lower == noNode ? limb.upper : rotation(nodes.lower);
    limb.middle = nodes.lower == noNode ? limb.start + limb.upper * upperSpan : position(nodes.lower);
    limb.end = nodes.end == noNode ? limb.middle + limb.lower * lowerSpan : position(nodes.end);
    // The joints have the last word, in a limb that stretches or is made of several bones.
    limb.upper = rotationBetween(limb.upper * upperSpan, limb.middle - limb.start) * limb.upper;
    limb.lower = rotationBetween(limb.lower * lowerSpan, limb.end - limb.middle) * limb.lower;
    limb.extremity = nodes.end == noNode ? limb.lower : rotation(nodes.end);
    if (index >= firstLeg && body_.anatomy.toes(index - firstLeg) != noNode)
        limb.toes = glm::conjugate(limb.extremity) * rotation(body_.anatomy.toes(index - firstLeg));
    return limb;
}

Stance ClipReader::stance() const {
    const Anatomy& anatomy = body_.anatomy;
    Stance stance{
        .chestJoint = position(anatomy.chest()), .hips = rotation(anatomy.hips()), .chest = rotation(anatomy.chest())};
    for (int limb = 0; limb < limbCount; ++limb)
        if (body_.has(limb)) stance.limbs[limb] = limbStance(limb);
    stance.hipCentre = (stance.limbs[body_.legFor(0)].start + stance.limbs[body_.legFor(1)].start) / 2.F;
    return stance;
}

Stances readStances(const Body& body, const Clip& clip, const Clock& clock) {
    ClipReader reader(body, clip);
    Stances stances(clock.frames);
    for (int frame = 0; frame < clock.frames; ++frame) {
        reader.seek(clock.timeOf(frame));
        stances[frame] = reader.stance();
    }
    return stances;
}

} // namespace rigscope::retargeting
