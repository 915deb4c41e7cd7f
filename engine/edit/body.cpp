#include "engine/edit/body.h"

#include "engine/core/name_suggestions.h"
#include "engine/edit/channels.h"
#include "engine/inspect/motion.h"
#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"
#include "engine/rig/chains/keys.h"
#include "engine/rig/humanoid.h"

#include <algorithm>
#include <numbers>

namespace rigscope::edits {
namespace {

bool isAnimated(const Clip& clip, int node) {
    return std::ranges::any_of(clip.channelsOf(node), [](const Channel& channel) {
        return channel.property != Property::weights && varies(*channel.curve);
    });
}

/// What `by` does in the space of the node's parent, where it is rigid too unless an uneven scale lies above.
LinearChange seenFromParent(const Skeleton& skeleton, const Clip& clip, double time, int node, const Transform& by) {
    const glm::mat4 parent = sampleModelTransform(skeleton, clip, time, skeleton.node(node).parent);
    const glm::mat4 local = glm::inverse(parent) * toMatrix(by) * parent;
    return LinearChange::moving(isFinite(local) ? decompose(local) : Transform());
}

} // namespace

std::optional<int> groundRootOf(const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const std::vector<bool> isBone = boneNodes(model);
    const std::vector<int> roots = topmostOf(skeleton, isBone);
    if (roots.size() != 1 || std::ranges::count(isBone, true) < 2) return {};
    const int root = roots.front();
    if (bodyPartOf(skeleton.node(root).name) == "hips" || weightsOfNodes(model)[root] > 0) return {};
    const float slack = 0.05F * restHeight(model);
    const bool leavesGround = std::ranges::any_of(model.clips, [&](const Clip& clip) {
        return std::abs(sampleModelTransform(skeleton, clip, 0, root)[3].y) > 4 * slack;
    });
    // The hips of a take rest at the origin, and its clips lift them.
    if (glm::length(originOf(restTransform(skeleton, root))) > slack || (leavesGround && model.instances.empty()))
        return {};
    return root;
}

float frontYawOf(const Model& model, const Humanoid& humanoid) {
    const glm::vec3 facing = facingOf(model, humanoid);
    return std::abs(facing.y) > 0.7F ? 0 : 90 * std::round(glm::degrees(std::atan2(facing.x, facing.z)) / 90);
}

Body::Body(const Model& character) : model(character) {
    if (const Result<Humanoid> humanoid = findHumanoid(model)) {
        hips = humanoid->node(Role::hips);
        frontYaw = glm::radians(frontYawOf(model, *humanoid));
        const int left = humanoid->node(Role::leftUpperLeg);
        const int right = humanoid->node(Role::rightUpperLeg);
        if (left != noNode && right != noNode) thighs = {left, right};
        return;
    }
    std::vector<bool> isBone = boneNodes(model);
    if (const std::optional<int> root = groundRootOf(model)) isBone[*root] = false;
    std::vector<int> carried(isBone.begin(), isBone.end());
    for (int node = model.skeleton.size() - 1; node >= 0; --node)
        if (const int parent = model.skeleton.node(node).parent; parent != noNode) carried[parent] += carried[node];
    if (const std::vector<int> tops = topmostOf(model.skeleton, isBone); !tops.empty())
        hips = std::ranges::max(tops, {}, [&](int node) { return carried[node]; });
}

std::vector<int> Body::nodesIn(const Clip& clip) const {
    const std::vector<float> weights = weightsOfNodes(model);
    std::vector<bool> shows(model.skeleton.size());
    for (int node = 0; node < model.skeleton.size(); ++node)
        shows[node] = node == hips || weights[node] > 0 || isAnimated(clip, node);
    for (const MeshInstance& instance : model.instances)
        if (instance.skin < 0) shows[instance.node] = true;
    return topmostOf(model.skeleton, shows);
}

glm::vec3 Body::positionAt(const Clip& clip, double time) const {
    return originOf(sampleModelTransform(model.skeleton, clip, time, hips));
}

std::vector<float> Body::headingsAt(const Clip& clip, std::span<const float> times) const {
    const glm::quat fromRest = glm::conjugate(decompose(restTransform(model.skeleton, hips)).rotation);
    std::vector<float> headings;
    for (const float time : times) {
        const glm::quat change = decompose(sampleModelTransform(model.skeleton, clip, time, hips)).rotation * fromRest;
        const float before = headings.empty() ? 0 : headings.back();
        headings.push_back(before +
                           std::remainder(2 * std::atan2(change.y, change.w) - before, 2 * std::numbers::pi_v<float>));
    }
    return headings;
}

std::vector<float> Body::turningAt(const Clip& clip, std::span<const float> times) const {
    constexpr float widestTwist = glm::radians(20.F);
    std::vector<float> headings = headingsAt(clip, times);
    std::vector<glm::vec3> path;
    std::vector<float> steady;
    bool isSteady = true;
    for (std::size_t step = 0; step < times.size(); ++step) {
        path.emplace_back(headings[step] - headings.front());
        steady.push_back((headings.back() - headings.front()) * times[step] / times.back());
        isSteady &= std::abs(path.back().x - steady.back()) < widestTwist;
    }
    if (isSteady) return steady;
    const auto reach = static_cast<std::ptrdiff_t>(std::min(0.4F, times.back() / 2) / times[1]);
    std::ranges::transform(averaged(averaged(path, reach), reach), headings.begin(),
                           [](const glm::vec3& point) { return point.x; });
    return headings;
}

Result<Clip> moveNodes(const Skeleton& skeleton, const Clip& clip, std::span<const int> nodes,
                       std::span<const float> times, std::span<const Transform> by) {
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    const bool rotates =
        std::ranges::any_of(by, [](const Transform& one) { return one.rotation != Transform().rotation; });
    for (const int node : nodes) {
        const bool keepsKeys = by.size() == 1 && hasStillParents(skeleton, clip, node);
        chains::Track track;
        for (std::size_t step = 0; !keepsKeys && step < times.size(); ++step)
            track.add(seenFromParent(skeleton, clip, times[step], node, by[std::min(step, by.size() - 1)])(
                sampleBone(skeleton, &clip, times[step], node).value_or(Transform())));
        for (const Property property : {Property::translation, Property::rotation}) {
            if (property == Property::rotation && !rotates) continue;
            const std::span<const Channel> own = clip.channelsOf(node);
            const auto keyed = std::ranges::find(own, property, &Channel::property);
            setChannel(channels,
                       keepsKeys ? seenFromParent(skeleton, clip, 0, node, by[0])(
                                       keyed == own.end() ? restChannel(skeleton.node(node), {node, property}) : *keyed)
                                 : track.channel(node, property, times));
        }
    }
    return clip.withChannels(skeleton, std::move(channels));
}

Transform rotationAbout(const glm::vec3& centre, float angle) {
    const glm::quat rotation = glm::angleAxis(angle, glm::vec3(0, 1, 0));
    return {centre - rotation * centre, rotation};
}

bool hasStillParents(const Skeleton& skeleton, const Clip& clip, int node) {
    for (int above = skeleton.node(node).parent; above != noNode; above = skeleton.node(above).parent)
        if (isAnimated(clip, above)) return false;
    return true;
}

std::vector<glm::vec3> averaged(const std::vector<glm::vec3>& points, std::ptrdiff_t reach) {
    const std::ptrdiff_t last = std::ssize(points) - 1;
    assert(reach <= last);
    // Mirrored through its ends, the path keeps them where they are.
    const auto at = [&](std::ptrdiff_t step) {
        const std::ptrdiff_t end = std::clamp<std::ptrdiff_t>(step, 0, last);
        return 2.0 * glm::dvec3(points[end]) - glm::dvec3(points[2 * end - step]);
    };
    glm::dvec3 sum(0);
    for (std::ptrdiff_t step = -reach; step < reach; ++step) sum += at(step);
    std::vector<glm::vec3> result;
    for (std::ptrdiff_t step = 0; step <= last; ++step) {
        sum += at(step + reach);
        result.emplace_back(sum / static_cast<double>(2 * reach + 1));
        sum -= at(step - reach);
    }
    return result;
}

} // namespace rigscope::edits
