#include "engine/anim/skeleton.h"

#include "engine/core/limits.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace rigscope {
namespace {

Result<> validateNode(const Node& node, int index) {
    if (node.parent < noNode || node.parent >= index)
        return fail("node '{}' does not come after its parent", node.name);
    if (node.morphs.size() > limits::morphTargets)
        return fail("node '{}' has more than the limit of {} morph targets", node.name, limits::morphTargets);
    const auto finiteWeight = [](const MorphSlot& morph) { return std::isfinite(morph.restWeight); };
    if (!isFinite(node.rest) || !std::ranges::all_of(node.morphs, finiteWeight))
        return fail("node '{}' has a NaN or infinite number in its transform or morph weights", node.name);
    return {};
}

Result<> validateSkin(const Skin& skin, int nodeCount) {
    if (skin.joints.size() > limits::skinJoints)
        return fail("skin '{}' has more than the limit of {} joints", skin.name, limits::skinJoints);
    if (skin.inverseBinds.size() != skin.joints.size())
        return fail("skin '{}' has {} joints but {} inverse bind matrices", skin.name, skin.joints.size(),
                    skin.inverseBinds.size());
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        if (skin.joints[i] < 0 || skin.joints[i] >= nodeCount)
            return fail("joint {} of skin '{}' is out of range", i, skin.name);
        if (!isFinite(skin.inverseBinds[i]))
            return fail("inverse bind matrix {} of skin '{}' has a NaN or infinite number", i, skin.name);
    }
    return {};
}

std::uint64_t hashLayout(std::span<const Node> nodes) {
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t hash = 0;
    for (const Node& node : nodes)
        for (const std::uint64_t part :
             {std::hash<std::string>{}(node.name), static_cast<std::size_t>(node.parent), node.morphs.size()})
            hash = (hash ^ part) * prime + 1;
    return hash;
}

} // namespace

Result<Skeleton> Skeleton::create(std::vector<Node> nodes, std::vector<Skin> skins) {
    if (nodes.size() > limits::nodes) return fail("it has {} nodes, over the limit of {}", nodes.size(), limits::nodes);
    Skeleton skeleton;
    skeleton.nodes_ = std::move(nodes);
    skeleton.skins_ = std::move(skins);
    skeleton.isJoint_.resize(skeleton.nodes_.size());
    for (const Skin& skin : skeleton.skins_) {
        if (const Result<> valid = validateSkin(skin, skeleton.size()); !valid) return errorOf(valid);
        for (const int joint : skin.joints) skeleton.isJoint_[joint] = true;
        skeleton.paletteOffsets_.push_back(skeleton.paletteSize() + static_cast<int>(skin.joints.size()));
    }
    for (int index = 0; index < skeleton.size(); ++index) {
        Node& node = skeleton.nodes_[index];
        if (const Result<> valid = validateNode(node, index); !valid) return errorOf(valid);
        node.rest.rotation = glm::normalize(node.rest.rotation);
        skeleton.parents_.push_back(node.parent);
        skeleton.rest_.transforms.push_back(node.rest);
        for (const MorphSlot& morph : node.morphs) skeleton.rest_.morphWeights.push_back(morph.restWeight);
        skeleton.morphOffsets_.push_back(skeleton.morphCount() + static_cast<int>(node.morphs.size()));
        if (node.hidden || node.name.empty()) continue;
        int& named = skeleton.byName_.try_emplace(node.name, index).first->second;
        if (skeleton.isJoint(index) && !skeleton.isJoint(named)) named = index;
    }
    skeleton.layout_ = hashLayout(skeleton.nodes_);
    return skeleton;
}

std::optional<int> Skeleton::find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Skeleton::names() const {
    std::vector<std::string> names;
    for (const bool joints : {true, false})
        for (int index = 0; index < size(); ++index)
            if (isJoint(index) == joints && find(nodes_[index].name) == index) names.push_back(nodes_[index].name);
    return names;
}

int Skeleton::visibleParent(int node) const {
    assert(contains(node));
    int parent = nodes_[node].parent;
    while (parent != noNode && nodes_[parent].hidden) parent = nodes_[parent].parent;
    return parent;
}

std::string Skeleton::label(int node) const {
    assert(contains(node));
    const Node& entry = nodes_[node];
    return entry.name.empty() ? fmt::format("(node {})", entry.sourceIndex < 0 ? node : entry.sourceIndex) : entry.name;
}

std::string Skeleton::path(int node) const {
    std::vector<std::string> labels;
    for (; node != noNode; node = visibleParent(node)) labels.push_back(label(node));
    return fmt::format("{}", fmt::join(labels.rbegin(), labels.rend(), "/"));
}

} // namespace rigscope
