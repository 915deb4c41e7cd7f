#include "engine/anim/clip_timing.h"
#include "engine/core/parallel.h"
#include "engine/inspect/motion.h"
#include "engine/inspect/versions/steps.h"
#include "engine/model/bounds.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope::versions {
namespace {

/// Plays an older clip on the newer model, so that a change of the meshes is not taken for one of the motion.
class MotionGauge {
public:
    MotionGauge(const Model& older, const Model& newer, std::span<const int> olderNodes)
        : older_(older.skeleton), model_(newer), olderNodes_(olderNodes), height_(restHeight(newer)),
          boxes_(QuickBounds(newer).aroundNodes(newer_)) {
        const Pose oldRest = restPose(older_);
        const Pose newRest = restPose(newer_);
        for (int node = 0; node < newer_.size(); ++node) {
            const int was = olderNodes[node];
            const glm::mat4 change =
                was == noNode ? glm::mat4(1) : glm::inverse(oldRest.model[was]) * newRest.model[node];
            toNewAxes_.push_back(isFinite(change) ? change : glm::mat4(1));
            restsAlike_ = restsAlike_ && was != noNode && older_.node(was).rest == newer_.node(node).rest;
            boxes_[node].add(glm::vec3(0));
        }
    }

    /// Other bone axes or units change every key and leave the look, so the reading with the smaller change counts.
    [[nodiscard]] std::optional<MotionChange> compare(const Clip& before, const Clip& now) const {
        if (older_.layout() == newer_.layout() && before.hasKeysOf(now)) return {};
        const std::optional<MotionChange> byKeys = compare(before, now, Reading::keys);
        if (!byKeys || restsAlike_) return byKeys;
        const std::optional<MotionChange> byLook = compare(before, now, Reading::look);
        return byLook && byLook->distance > 0.9F * byKeys->distance ? byKeys : byLook;
    }

private:
    enum class Reading : std::uint8_t { keys, look };

    struct Poses {
        Pose older;
        Pose before; ///< That, on the newer skeleton.
        Pose now;
    };

    void evaluate(const Clip& before, const Clip& now, double time, Reading reading, Poses& poses) const {
        evaluatePose(older_, &before, time, poses.older);
        evaluatePose(newer_, &now, time, poses.now);
        poses.before = poses.now;
        for (int node = 0; node < newer_.size(); ++node) {
            const int was = olderNodes_[node];
            const int parent = newer_.node(node).parent;
            const glm::mat4 above = parent == noNode ? glm::mat4(1) : poses.before.model[parent];
            Transform& local = poses.before.local.transforms[node];
            if (was != noNode && reading == Reading::look) {
                const Transform seen = decompose(glm::inverse(above) * poses.older.model[was] * toNewAxes_[node]);
                if (isFinite(seen)) local = seen;
            } else if (was != noNode) {
                // What neither clip keys differs only by the rest pose.
                const auto isKeyed = [&](Property part) {
                    return before.curveOf(was, part) || now.curveOf(node, part);
                };
                const Transform& old = poses.older.local.transforms[was];
                if (isKeyed(Property::translation)) local.translation = old.translation;
                if (isKeyed(Property::rotation)) local.rotation = old.rotation;
                if (isKeyed(Property::scale)) local.scale = old.scale;
            }
            poses.before.model[node] = above * toMatrix(local);
            if (was != noNode) copyMorphWeights(was, node, poses);
        }
    }

    void copyMorphWeights(int was, int node, Poses& poses) const {
        const std::vector<MorphSlot>& olds = older_.node(was).morphs;
        const std::vector<MorphSlot>& news = newer_.node(node).morphs;
        for (std::size_t target = 0; target < news.size(); ++target) {
            const auto old = target < olds.size() && olds[target].name == news[target].name
                                 ? olds.begin() + static_cast<std::ptrdiff_t>(target)
                                 : std::ranges::find(olds, news[target].name, &MorphSlot::name);
            if (old != olds.end())
                poses.before.local.morphWeights[newer_.morphOffset(node) + target] =
                    poses.older.local.morphWeights[older_.morphOffset(was) + (old - olds.begin())];
        }
    }

    /// In radians, with a move as the rotation that gives it at the end of a limb.
    [[nodiscard]] float ownChange(const Poses& poses, int node) const {
        const Transform& before = poses.before.local.transforms[node];
        const Transform& now = poses.now.local.transforms[node];
        const int parent = newer_.node(node).parent;
        const glm::mat3 above = parent == noNode ? glm::mat3(1) : glm::mat3(poses.now.model[parent]);
        float morphs = 0;
        for (int slot = newer_.morphOffset(node); slot < newer_.morphOffset(node + 1); ++slot)
            morphs =
                std::max(morphs, std::abs(poses.before.local.morphWeights[slot] - poses.now.local.morphWeights[slot]));
        const float size = std::max({glm::length(before.scale), glm::length(now.scale), 1e-12F});
        return glm::radians(degreesBetween(before.rotation, now.rotation)) +
               4 * glm::length(above * (before.translation - now.translation)) / height_ +
               glm::distance(before.scale, now.scale) / size + morphs / 4;
    }

    /// Cheap, and large when the vertices are far apart.
    [[nodiscard]] float boxDistance(const Poses& poses) const {
        float furthest = 0;
        for (int node = 0; node < newer_.size(); ++node)
            if (const glm::mat4 apart = poses.before.model[node] - poses.now.model[node]; apart != glm::mat4(0))
                for (const glm::vec3& corner : boxes_[node].corners())
                    furthest = std::max(furthest, glm::length(transformPoint(apart, corner)));
        return furthest;
    }

    [[nodiscard]] float exactDistance(Poses& poses) const {
        finishPose(newer_, poses.before);
        float furthest = 0;
        for (int node = 0; node < newer_.size(); ++node)
            if (newer_.isJoint(node) || model_.instances.empty())
                furthest = std::max(furthest,
                                    glm::distance(originOf(poses.before.model[node]), originOf(poses.now.model[node])));
        std::vector<glm::vec3> before;
        std::vector<glm::vec3> now;
        forEachPrimitive(model_, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
            deformPositions(model_, instance, primitive, poses.before, before);
            deformPositions(model_, instance, primitive, poses.now, now);
            for (std::size_t vertex = 0; vertex < now.size(); ++vertex)
                furthest = std::max(furthest, glm::distance(before[vertex], now[vertex]));
        });
        return furthest;
    }

    /// The keys of both, and the middles between those that are far enough apart for the interpolation to show.
    [[nodiscard]] static std::vector<float> timesOf(const Clip& before, const Clip& now) {
        std::vector<float> times = {0};
        std::ranges::set_union(keyTimes(before), keyTimes(now), std::back_inserter(times));
        for (std::size_t key = times.size() - 1; key > 0; --key)
            if (times[key] - times[key - 1] > 0.02F) times.push_back((times[key] + times[key - 1]) / 2);
        std::erase_if(times, [](float time) { return time < 0; });
        return times;
    }

    [[nodiscard]] std::optional<MotionChange> compare(const Clip& before, const Clip& now, Reading reading) const {
        MotionChange change;
        float largest = 10 * roundingShare;
        std::pair<float, double> furthest;
        Poses poses;
        for (const float time : timesOf(before, now)) {
            evaluate(before, now, time, reading, poses);
            for (int node = 0; node < newer_.size(); ++node)
                if (const float own = ownChange(poses, node); own > largest * 1.0001F) {
                    largest = own;
                    change = {0, node, time,
                              degreesBetween(poses.before.local.transforms[node].rotation,
                                             poses.now.local.transforms[node].rotation)};
                }
            furthest = std::max(furthest, std::pair<float, double>(boxDistance(poses), time));
        }
        if (change.node == noNode) return {};
        for (const double time : {change.time, furthest.second}) {
            evaluate(before, now, time, reading, poses);
            change.distance = std::max(change.distance, exactDistance(poses));
        }
        return change;
    }

    const Skeleton& older_;
    const Model& model_;
    const Skeleton& newer_ = model_.skeleton;
    std::span<const int> olderNodes_;
    float height_;
    std::vector<Bounds> boxes_;
    std::vector<glm::mat4> toNewAxes_;
    bool restsAlike_ = true;
};

} // namespace

std::vector<std::string> clipLabels(const ClipSet& clips) {
    std::vector<std::string> labels;
    for (const Clip& clip : clips) labels.push_back(clip.label());
    return labels;
}

void diffMotion(const Version& older, const Version& newer, VersionDiff& diff, const Progress& progress) {
    diff.olderClips =
        pairByName(clipLabels(older.clips), clipLabels(newer.clips), diff.removed.clips, diff.added.clips);
    if (std::ssize(diff.added.clips) == newer.clips.size()) return;
    const MotionGauge gauge(older.model, newer.model, diff.olderNodes);
    std::vector<std::optional<MotionChange>> changes(newer.clips.size());
    parallelFor(changes.size(), [&](std::size_t clip) {
        if (const Clip* before = older.clips.at(diff.olderClips[clip]); before && !progress.stop.stop_requested())
            changes[clip] = gauge.compare(*before, newer.clips[static_cast<int>(clip)]);
    });
    for (int clip = 0; const std::optional<MotionChange>& change : changes) {
        if (change) diff.motion.emplace_back(*change).clip = clip;
        ++clip;
    }
    std::ranges::stable_sort(diff.motion, std::greater{},
                             [](const MotionChange& change) { return std::pair(change.distance, change.degrees); });
}

} // namespace rigscope::versions
