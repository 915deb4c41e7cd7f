#include "engine/scene/edit_distance.h"

#include "engine/anim/clip_timing.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {
namespace {

class DistanceGauge {
public:
    DistanceGauge(const Model& before, const Model& after) : before_(before), after_(after) {}

    float between(const Clip* old, double oldTime, const Clip* now, double time) {
        evaluatePose(before_.skeleton, old, oldTime, oldPose_);
        evaluatePose(after_.skeleton, now, time, pose_);
        float furthest = 0;
        for (int node = 0; after_.instances.empty() && node < after_.skeleton.size(); ++node)
            if (const std::optional<int> was = before_.skeleton.find(after_.skeleton.node(node).name);
                was && (after_.skeleton.isJoint(node) || after_.skeleton.skins().empty()))
                furthest =
                    std::max(furthest, glm::distance(originOf(oldPose_.model[*was]), originOf(pose_.model[node])));
        forEachPrimitive(after_, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
            const MeshInstance& oldInstance = before_.instances[id.instance];
            const std::vector<Primitive>& olds = before_.meshOf(oldInstance).primitives;
            const bool wasSplit = olds.size() != after_.meshOf(instance).primitives.size();
            const Primitive& was = olds[wasSplit ? primitive.origin.primitive : id.primitive];
            // The parts of two different splits do not correspond.
            if (wasSplit ? !was.origin.vertices.empty() : was.origin.vertices != primitive.origin.vertices) return;
            deformPositions(before_, oldInstance, was, oldPose_, oldPositions_);
            deformPositions(after_, instance, primitive, pose_, positions_);
            const bool isPart = wasSplit && !primitive.origin.vertices.empty();
            for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex)
                furthest = std::max(furthest,
                                    glm::distance(positions_[vertex],
                                                  oldPositions_[isPart ? primitive.origin.vertices[vertex] : vertex]));
        });
        return furthest;
    }

    float over(const Clip& old, const Clip& now, int samples) {
        const double lost = old.duration() - now.duration();
        float least = INFINITY;
        for (const double shift : {0.0, lost, 1 / detectFrameRate(old)}) {
            const double start = std::max(-shift, 0.0);
            const double length = std::min(now.duration(), old.duration() - shift) - start;
            float furthest = 0;
            // Off the frames, where a stepped key could fall on either side, and just short of the end.
            for (int sample = 0; sample <= samples && furthest < least; ++sample) {
                const double time = start + length * std::min((sample + 0.0137) / samples, 0.999);
                furthest = std::max(furthest, between(&old, time + shift, &now, time));
            }
            least = std::min(least, furthest);
            if (std::abs(lost) < 1e-5) break;
        }
        return least;
    }

private:
    const Model& before_;
    const Model& after_;
    Pose oldPose_;
    Pose pose_;
    std::vector<glm::vec3> oldPositions_;
    std::vector<glm::vec3> positions_;
};

/// How many poses of each clip can be compared in a moment.
int affordableSamples(const Model& model, std::size_t clips) {
    constexpr double mostVertexPoses = 3e6;
    const auto cost = static_cast<double>((totalsOf(model).vertices + 10 * model.skeleton.nodes().size()) * clips);
    return static_cast<int>(std::clamp(mostVertexPoses / std::max(cost, 1.0), 2.0, 60.0));
}

bool areAlike(const Model& a, const Model& b) {
    if (&a == &b) return true;
    const auto isSameNode = [](const Node& x, const Node& y) {
        return x.name == y.name && x.parent == y.parent && x.rest.translation == y.rest.translation &&
               x.rest.scale == y.rest.scale && glm::length(x.rest.rotation - y.rest.rotation) < 1e-6F;
    };
    const auto skinParts = [](const Skin& skin) { return std::tie(skin.joints, skin.inverseBinds); };
    const auto geometry = [](const Primitive& primitive) {
        return std::tie(primitive.positions, primitive.influences);
    };
    const auto isSameInstance = [&](const MeshInstance& x, const MeshInstance& y) {
        return x.node == y.node && x.skin == y.skin &&
               std::ranges::equal(a.meshOf(x).primitives, b.meshOf(y).primitives, {}, geometry, geometry);
    };
    return std::ranges::equal(a.skeleton.nodes(), b.skeleton.nodes(), isSameNode) &&
           std::ranges::equal(a.skeleton.skins(), b.skeleton.skins(), {}, skinParts, skinParts) &&
           std::ranges::equal(a.instances, b.instances, isSameInstance);
}

} // namespace

float distanceBetween(const Character& before, const Character& after, const std::optional<ClipRef>& only) {
    if (before.authoredModel != after.authoredModel) return INFINITY;
    DistanceGauge gauge(*before.model, *after.model);
    if (after.clips.empty()) return gauge.between(nullptr, 0, nullptr, 0);
    std::vector<std::pair<const Clip*, const Clip*>> changed;
    for (int clip = 0; clip < after.clips.size(); ++clip)
        if (const std::optional<int> old = before.find(after.refOf(clip));
            old && (!only || only == after.refOf(clip)) &&
            (before.model != after.model || !before.clips[*old].sharesCurvesWith(after.clips[clip])))
            changed.emplace_back(before.clips.at(*old), after.clips.at(clip));
    const int samples = affordableSamples(*after.model, changed.size());
    float furthest = 0;
    for (const auto& [old, now] : changed) furthest = std::max(furthest, gauge.over(*old, *now, samples));
    return furthest;
}

bool areAlike(const Character& a, const Character& b) {
    return areAlike(*a.model, *b.model) && std::ranges::equal(a.clips, b.clips, &Clip::hasKeysOf);
}

std::string describeDistance(float metres) {
    if (metres < 5e-5F) return "moves no vertex";
    if (metres < 0.00995F) return fmt::format("moves vertices by up to {:.2g} mm", 1000 * metres);
    return metres < 0.995F ? fmt::format("moves vertices by up to {:.2g} cm", 100 * metres)
                           : fmt::format("moves vertices by up to {:.1f} m", metres);
}

std::vector<ReductionPoint> tryReductions(const Model& model, const Clip& clip, bool packs, const Progress& progress) {
    constexpr std::array tolerances = {3e-5F, 1e-4F, 3e-4F, 1e-3F, 3e-3F, 1e-2F, 3e-2F};
    DistanceGauge gauge(model, model);
    std::vector<ReductionPoint> points{{0, 0, keyBytesOf(clip)}};
    for (const float tolerance : tolerances)
        if (const Result<Clip> reduced =
                progress.stop.stop_requested() ? cancelled() : applyEdit(ReduceKeys{tolerance, packs}, model, clip))
            points.push_back({tolerance, gauge.over(clip, *reduced, affordableSamples(model, tolerances.size())),
                              keyBytesOf(*reduced)});
    return points;
}

} // namespace rigscope
