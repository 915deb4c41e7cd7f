#include "engine/crowd/track_plan.h"

#include "engine/anim/sampler.h"
#include "engine/model/hierarchy.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace rigscope {
namespace {

constexpr std::array transformProperties = {Property::rotation, Property::translation, Property::scale};

glm::vec4 quadOf(const Transform& transform, Property property) {
    const glm::quat turn = transform.rotation;
    if (property == Property::rotation) return {turn.x, turn.y, turn.z, turn.w};
    return {property == Property::translation ? transform.translation : transform.scale, 0};
}

/// Exporters write a constant with noise in its last digits.
bool alike(const glm::vec4& a, const glm::vec4& b, Property property) {
    const float noise = 2e-6F * glm::length(a);
    return glm::distance(a, b) <= noise || (property == Property::rotation && glm::distance(a, -b) <= noise);
}

bool staysAt(const Curve& curve, const glm::vec4& value, Property property) {
    for (std::size_t first = 0; first < curve.values.size(); first += curve.width) {
        glm::vec4 stored(0);
        for (int i = 0; i < curve.width; ++i) stored[i] = curve.values[first + i];
        if (curve.isTangent(first / curve.width) ? stored != glm::vec4(0) : !alike(value, stored, property))
            return false;
    }
    return true;
}

bool varies(const Skeleton& skeleton, std::span<const Clip> clips, TrackPlan::Track track, const Transform& still) {
    const glm::vec4 value = quadOf(still, track.property);
    return std::ranges::any_of(clips, [&](const Clip& clip) {
        const Curve* curve = clip.curveOf(track.node, track.property);
        return curve ? !staysAt(*curve, value, track.property)
                     : !alike(value, quadOf(skeleton.node(track.node).rest, track.property), track.property);
    });
}

glm::vec3 largestScale(const Skeleton& skeleton, std::span<const Clip> clips, int node) {
    glm::vec3 largest = glm::abs(skeleton.node(node).rest.scale);
    for (const Clip& clip : clips)
        if (const Curve* curve = clip.curveOf(node, Property::scale))
            for (int key = 0; key < curve->keyCount(); ++key)
                for (int axis = 0; axis < 3; ++axis)
                    largest[axis] = std::max(largest[axis], std::abs(curve->value(key)[axis]));
    return largest;
}

} // namespace

TrackPlan::TrackPlan(const Skeleton& skeleton, std::span<const Clip> clips, const PaletteLayout& layout) {
    sampleClip(skeleton, clips.empty() ? nullptr : clips.data(), 0, still);
    for (Transform& transform : still.transforms)
        if (alike({1, 1, 1, 0}, {transform.scale, 0}, Property::scale)) transform.scale = glm::vec3(1);

    for (int node = 0; node < skeleton.size(); ++node) largestScales.push_back(largestScale(skeleton, clips, node));

    std::vector<bool> needed(skeleton.size());
    for (const PaletteSlot& slot : layout.entries) needed[slot.node] = true;
    needed = withAncestors(skeleton, needed);

    std::map<std::pair<int, Property>, int> trackOf;
    std::vector<bool> moves(skeleton.size());
    for (const Property property : transformProperties)
        for (int node = 0; node < skeleton.size(); ++node) {
            if (!needed[node] || !varies(skeleton, clips, {node, property}, still.transforms[node])) continue;
            trackOf[{node, property}] = static_cast<int>(tracks.size());
            tracks.push_back({node, property});
            moves[node] = true;
        }
    rotationCount = static_cast<int>(std::ranges::count(tracks, Property::rotation, &Track::property));
    firstMorphTrack = static_cast<int>(tracks.size());
    for (int quad = 0; 4 * quad < std::ssize(layout.morphReach); ++quad) tracks.push_back({quad, Property::weights});

    const auto quadFor = [&](int node, Property property) {
        if (const auto track = trackOf.find({node, property}); track != trackOf.end()) return track->second;
        if (property == Property::scale && still.transforms[node].scale == glm::vec3(1)) return none;
        constants.push_back(quadOf(still.transforms[node], property) *
                            (property == Property::rotation ? std::numbers::sqrt2_v<float> : 1));
        return static_cast<int>(tracks.size() + constants.size()) - 1;
    };

    const std::vector<bool> leadsToMotion = withAncestors(skeleton, moves);
    std::vector<int> stepAbove(skeleton.size(), none);
    std::vector<glm::mat4> fromStep(skeleton.size(), glm::mat4(1));
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        const int parentStep = parent == noNode ? none : stepAbove[parent];
        if (moves[node] || (leadsToMotion[node] && still.transforms[node] != Transform())) {
            stepAbove[node] = static_cast<int>(steps.size());
            steps.push_back({parentStep, quadFor(node, Property::translation), quadFor(node, Property::rotation),
                             quadFor(node, Property::scale)});
        } else {
            stepAbove[node] = parentStep;
            fromStep[node] = (parent == noNode ? glm::mat4(1) : fromStep[parent]) * toMatrix(still.transforms[node]);
        }
    }
    for (const PaletteSlot& slot : layout.entries)
        outputs.push_back({stepAbove[slot.node], glm::mat3x4(glm::transpose(fromStep[slot.node] * slot.offset))});
}

void TrackPlan::pack(const LocalPose& pose, std::span<glm::vec4> row) const {
    for (int track = 0; track < firstMorphTrack; ++track)
        row[track] = quadOf(pose.transforms[tracks[track].node], tracks[track].property);
    std::ranges::fill(row.subspan(firstMorphTrack), glm::vec4(0));
    for (int morph = 0; morph < std::ssize(pose.morphWeights); ++morph)
        row[firstMorphTrack + morph / 4][morph % 4] = pose.morphWeights[morph];
}

void TrackPlan::unpack(std::span<const glm::vec4> row, LocalPose& pose) const {
    pose = still;
    for (int track = 0; track < firstMorphTrack; ++track) {
        const glm::vec4& quad = row[track];
        Transform& transform = pose.transforms[tracks[track].node];
        if (track < rotationCount)
            transform.rotation = glm::normalize(glm::quat(quad.w, quad.x, quad.y, quad.z));
        else
            (tracks[track].property == Property::translation ? transform.translation : transform.scale) = quad;
    }
    for (int morph = 0; morph < std::ssize(pose.morphWeights); ++morph)
        pose.morphWeights[morph] = row[firstMorphTrack + morph / 4][morph % 4];
}

} // namespace rigscope
