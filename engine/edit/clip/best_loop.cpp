#include "engine/anim/clip_timing.h"
#include "engine/edit/body.h"
#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/inspect/motion.h"
#include "engine/rig/humanoid.h"

#include <algorithm>

namespace rigscope {
namespace {

/// A few bones that stand for the whole pose. Fingers would outvote the limbs.
std::vector<int> tellingBones(const Model& model, const Clip& clip) {
    constexpr std::size_t most = 24;
    std::vector<int> bones;
    if (const Result<Humanoid> humanoid = findHumanoid(model)) {
        for (const Role role : mainRoles)
            if (humanoid->node(role) != noNode) bones.push_back(humanoid->node(role));
        return bones;
    }
    ClipSet played;
    played.add(clip);
    const std::vector<int> all = jointOrder(model.skeleton, played);
    for (std::size_t index = 0; index < all.size(); index += all.size() / most + 1) bones.push_back(all[index]);
    return bones;
}

/// Each frame as a point in a space in which like poses that move alike are near each other.
class PoseFeatures {
public:
    PoseFeatures(const Model& model, const Clip& clip, std::span<const float> times) {
        constexpr float lookAhead = 0.1F; // Seconds: a difference in speed counts as how far it leads in this time.
        const std::vector<int> bones = tellingBones(model, clip);
        const float lever = 0.1F * restHeight(model);
        Pose pose;
        for (const float time : times) {
            evaluatePose(model.skeleton, &clip, time, pose);
            const glm::vec3 ground = originOf(pose.model[bones.empty() ? 0 : bones.front()]) * glm::vec3(1, 0, 1);
            std::vector<glm::vec3>& frame = frames_.emplace_back();
            // Off the joint, so that a bone that only rotates counts too.
            for (const int bone : bones)
                frame.push_back(originOf(pose.model[bone]) - ground +
                                decompose(pose.model[bone]).rotation * glm::vec3(lever));
        }
        const int last = static_cast<int>(times.size()) - 1;
        const int reach = std::max(static_cast<int>(0.03F / times[1]), 1);
        for (int frame = 0; frame <= last; ++frame) {
            const int from = std::max(frame - reach, 0);
            const int to = std::min(frame + reach, last);
            for (std::size_t bone = 0; bone < bones.size(); ++bone)
                frames_[frame].push_back((frames_[to][bone] - frames_[from][bone]) * lookAhead /
                                         (times[to] - times[from]));
        }
    }

    /// Squared.
    [[nodiscard]] float distance(int a, int b) const {
        float sum = 0;
        for (std::size_t i = 0; i < frames_[a].size(); ++i) {
            const glm::vec3 apart = frames_[a][i] - frames_[b][i];
            sum += glm::dot(apart, apart);
        }
        return sum;
    }

private:
    std::vector<std::vector<glm::vec3>> frames_;
};

} // namespace

Result<Cut> findBestLoop(const BestLoop& edit, const Model& model, const Clip& clip) {
    if (const bool isRange = edit.shortest > 0 && edit.shortest <= edit.longest; !isRange)
        return fail("the shortest loop must be above 0, and no longer than the longest");
    if (clip.duration() < edit.shortest || model.skeleton.size() == 0)
        return fail("it lasts {:.2f} s, which is under the shortest loop of {:.2f} s", clip.duration(), edit.shortest);
    const double rate = detectFrameRate(clip);
    const std::vector<float> times = edits::evenTimes(clip.duration(), rate > 61 ? rate / std::round(rate / 60) : rate);
    const PoseFeatures features(model, clip, times);
    const auto count = static_cast<int>(times.size());

    // Standing still loops perfectly, so a seam is weighed against how far the pose gets from it.
    const float noise = std::pow(0.02F * restHeight(model), 2.F);
    std::optional<Cut> best;
    float leastCost = INFINITY;
    const double first = findRestFrame(model.skeleton, clip, ClipEnd::first).value_or(RestFrame()).neighbour;
    for (int start = 0; start < count; ++start) {
        float furthest = 0;
        for (int end = start + 1;
             times[start] >= first - 1e-4 && end < count && times[end] - times[start] <= edit.longest + 1e-4F; ++end) {
            const float seam = features.distance(start, end);
            const float length = times[end] - times[start];
            furthest = std::max(furthest, seam);
            // One cycle wins over two that are hardly better.
            const float cost = ((seam + noise) / furthest + 0.002F) * std::sqrt(length);
            if (length < edit.shortest - 1e-4F || furthest <= noise / 100 || cost >= leastCost) continue;
            leastCost = cost;
            best = {times[start], times[end]};
        }
    }
    if (!best) return fail("nothing in it moves, so it has no loop to find");
    return *best;
}

} // namespace rigscope
