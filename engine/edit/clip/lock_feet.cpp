#include "engine/core/name_suggestions.h"
#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/inspect/motion.h"
#include "engine/model/hierarchy.h"
#include "engine/rig/chains/keys.h"
#include "engine/rig/humanoid.h"
#include "engine/rig/ik.h"

#include <algorithm>

namespace rigscope {
namespace {

struct LockedLeg {
    Limb limb;
    int sole = noNode; ///< What stays planted while the heel lifts: the toes, or else the foot.
    glm::vec3 bendHint{0};
};

std::vector<LockedLeg> legsOf(const Model& model, const Clip& clip) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<LockedLeg> legs;
    if (const Result<Humanoid> humanoid = findHumanoid(model)) {
        for (const Role upper : {Role::leftUpperLeg, Role::rightUpperLeg}) {
            const auto below = [&](int steps) {
                return humanoid->node(static_cast<Role>(static_cast<int>(upper) + steps));
            };
            legs.push_back(
                {{below(0), below(1), below(2)}, below(3) == noNode ? below(2) : below(3), facingOf(model, *humanoid)});
        }
    } else {
        const auto above = [&](int node) { return node == noNode ? noNode : skeleton.visibleParent(node); };
        for (const int sole : measureFootwork(skeleton, clip, 0, false).feet) {
            const int foot = bodyPartOf(skeleton.node(sole).name).starts_with("toes") ? above(sole) : sole;
            legs.push_back({{above(above(foot)), above(foot), foot}, sole});
        }
    }
    std::erase_if(legs, [&](const LockedLeg& leg) {
        return leg.limb.start == noNode || !carries(skeleton, leg.limb.start, leg.limb.middle) ||
               !carries(skeleton, leg.limb.middle, leg.limb.end);
    });
    return legs;
}

/// How far along the ground one foot has to be moved on each frame.
std::vector<glm::vec3> footOffsets(const std::vector<glm::vec3>& path, std::span<const float> times,
                                   const Footwork& footwork, int sole, float fade) {
    const auto last = static_cast<int>(times.size()) - 1;
    const auto frameAt = [&](double time) {
        return std::clamp(static_cast<int>(std::round(time / times[1])), 0, last);
    };
    const auto onGround = [&](int frame) {
        return (path[frame] - footwork.groundVelocity * times[frame]) * glm::vec3(1, 0, 1);
    };
    std::vector<glm::vec3> offsets(times.size(), glm::vec3(0));
    // The ends of the clip stay as they are, so that a loop stays closed.
    std::vector<int> fixed{0};
    for (const FootContact& contact : footwork.contacts) {
        if (contact.node != sole) continue;
        const int from = frameAt(contact.start);
        const int to = frameAt(contact.end);
        glm::vec3 spot = (onGround(from) + onGround(to)) / 2.F;
        if (from == 0 || to == last) spot = onGround(from == 0 ? 0 : last);
        for (int frame = from; frame <= to; ++frame) {
            offsets[frame] = spot - onGround(frame);
            if (frame > fixed.back()) fixed.push_back(frame);
        }
    }
    fixed.push_back(last);
    for (std::size_t gap = 0; gap + 1 < fixed.size(); ++gap) {
        const int from = fixed[gap];
        const int to = fixed[gap + 1];
        const float reach = std::min(fade, times[to] - times[from]);
        for (int frame = from + 1; frame < to; ++frame)
            offsets[frame] = offsets[from] * (1 - glm::smoothstep(0.F, reach, times[frame] - times[from])) +
                             offsets[to] * (1 - glm::smoothstep(0.F, reach, times[to] - times[frame]));
    }
    return offsets;
}

} // namespace

Result<Clip> applyEdit(const LockFeet& edit, const Model& model, const Clip& clip) {
    if (!(edit.fade > 0)) return fail("the time to fade over must be above 0");
    const Skeleton& skeleton = model.skeleton;
    const std::vector<LockedLeg> legs = legsOf(model, clip);
    if (legs.empty()) return fail("the character has no leg of thigh, shin and foot to hold with IK");
    std::vector<int> soles;
    soles.reserve(legs.size());
    for (const LockedLeg& leg : legs) soles.push_back(leg.sole);
    const float height = restHeight(model);
    const Footwork footwork =
        measureFootwork(skeleton, clip, height, detectTravelBone(skeleton, clip, 0.05F * height).has_value(), soles);
    if (footwork.contacts.empty()) return fail("no foot is ever planted in it");

    const std::vector<float> times = edits::frameTimes(clip);
    std::vector<std::vector<glm::vec3>> offsets;
    for (const LockedLeg& leg : legs) {
        std::vector<glm::vec3> path;
        path.reserve(times.size());
        for (const float time : times) path.push_back(originOf(sampleModelTransform(skeleton, clip, time, leg.sole)));
        offsets.push_back(footOffsets(path, times, footwork, leg.sole, edit.fade));
    }
    std::map<int, chains::Track> tracks;
    for (const LockedLeg& leg : legs)
        for (const int node : {leg.limb.start, leg.limb.middle, leg.limb.end}) tracks.try_emplace(node);
    Pose pose;
    for (std::size_t frame = 0; frame < times.size(); ++frame) {
        evaluatePose(skeleton, &clip, times[frame], pose);
        for (std::size_t index = 0; index < legs.size(); ++index) {
            const Limb& limb = legs[index].limb;
            const Transform foot = decompose(pose.model[limb.end]);
            if (offsets[index][frame] != glm::vec3(0)) {
                reachWithLimb(skeleton, limb,
                              {.target = foot.translation + offsets[index][frame],
                               .bendHint = legs[index].bendHint,
                               .softness = 0.01F},
                              pose);
                orientNode(skeleton, limb.end, foot.rotation, 1, pose);
            }
        }
        for (auto& [node, track] : tracks) track.add(pose.local.transforms[node]);
    }
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    for (const auto& [node, track] : tracks)
        edits::setChannel(channels, track.channel(node, Property::rotation, times));
    return clip.withChannels(skeleton, std::move(channels));
}

} // namespace rigscope
