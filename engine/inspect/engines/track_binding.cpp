#include "engine/inspect/engines/track_binding.h"

#include "engine/inspect/engines/naming.h"

#include <algorithm>

namespace rigscope::engines {
namespace {

Behaviours nameBehaviours() {
    return {Behaviour::bindsByName, Behaviour::bindsByPath, Behaviour::bindsBonesBySkeleton,
            Behaviour::fallsBackToLastName, Behaviour::takesFirstNamesake};
}

/// Gives equal paths equal numbers, so that a deep chain costs no more than a flat one.
class PathNumbers {
public:
    /// With `bonesBySkeleton`, a bone's path is that of the node above its skeleton, and then its name.
    std::vector<int> of(const Skeleton& skeleton, const Naming& naming, bool bonesBySkeleton) {
        std::vector<int> paths(skeleton.size());
        std::vector<int> skeletons(skeleton.size());
        for (int node = 0; node < skeleton.size(); ++node) {
            const int parent = skeleton.visibleParent(node);
            const int above = parent == noNode ? -1 : paths[parent];
            const bool isBone = bonesBySkeleton && naming.isBone[node];
            skeletons[node] = parent != noNode && naming.isBone[parent] ? skeletons[parent] : above;
            const std::tuple path(isBone ? skeletons[node] : above, isBone, naming.names[node]);
            paths[node] = numbers_.emplace(path, std::ssize(numbers_)).first->second;
        }
        return paths;
    }

private:
    std::map<std::tuple<int, bool, std::string>, int> numbers_;
};

/// A mesh of one primitive and no skin stands in its node's place, and is not found among the transform nodes.
bool isBareMesh(const Model& model, int node) {
    const auto instance = std::ranges::find(model.instances, node, &MeshInstance::node);
    return instance != model.instances.end() && instance->skin < 0 && model.meshOf(*instance).primitives.size() == 1;
}

class TargetFinder {
public:
    TargetFinder(const Quirks& quirks, const Model& character, const Model& file)
        : on_(quirks.on), character_(character), own_(quirks.engine, character), other_(quirks.engine, file) {
        PathNumbers numbers;
        const bool bySkeleton = on_.has(Behaviour::bindsBonesBySkeleton);
        const std::vector<int> paths = numbers.of(character.skeleton, own_, bySkeleton);
        otherPaths_ = numbers.of(file.skeleton, other_, bySkeleton);
        for (const int node : own_.sceneOrder) {
            if (character.skeleton.node(node).hidden) continue;
            byPath_.emplace(paths[node], node);
            if (!own_.names[node].empty()) byName_[own_.names[node]].push_back(node);
        }
    }

    /// `lead` is what the node's first channel in the file keys.
    [[nodiscard]] int find(int node, Property lead) const {
        const std::string& name = other_.names[node];
        if (on_.has(Behaviour::takesFirstNamesake)) return firstNamesake(name, lead);
        const std::span<const int> namesakes = named(name);
        if (on_.has(Behaviour::bindsByName)) {
            const auto bone = std::ranges::find_if(namesakes, [&](int namesake) { return own_.isBone[namesake]; });
            if (bone != namesakes.end()) return *bone;
            return namesakes.empty() ? noNode : namesakes.front();
        }
        if (const auto found = byPath_.find(otherPaths_[node]); found != byPath_.end()) return found->second;
        return on_.has(Behaviour::fallsBackToLastName) && !namesakes.empty() ? namesakes.back() : noNode;
    }

private:
    [[nodiscard]] std::span<const int> named(const std::string& name) const {
        const auto found = byName_.find(name);
        return found == byName_.end() ? std::span<const int>() : found->second;
    }

    [[nodiscard]] int firstNamesake(const std::string& name, Property lead) const {
        std::string undotted = name;
        std::erase(undotted, '.');
        for (const std::string& tried : {name, undotted})
            for (const int node : named(tried))
                if (lead == Property::scale || lead == Property::weights || !isBareMesh(character_, node)) return node;
        return noNode;
    }

    Behaviours on_;
    const Model& character_;
    Naming own_;
    Naming other_;
    std::vector<int> otherPaths_;
    std::map<int, int> byPath_;
    std::map<std::string, std::vector<int>> byName_;
};

/// The curve with a number for each of the target's morph targets.
std::shared_ptr<const Curve> withMorphsOf(Quirks& quirks, const Node& target, const Node& source, const Curve& curve) {
    Curve bound{curve.interpolation, static_cast<int>(target.morphs.size()), curve.times};
    const std::size_t values = curve.values.size() / curve.width;
    bound.values.resize(values * bound.width);
    for (int slot = 0; slot < bound.width; ++slot) {
        const std::string& name = target.morphs[slot].name;
        auto from = std::ranges::find(source.morphs, name, &MorphSlot::name) - source.morphs.begin();
        if (name.empty() || source.morphs.front().name.empty() ||
            quirks.applies(Behaviour::bindsMorphsByIndex, from != slot))
            from = slot;
        for (std::size_t value = 0; value < values; ++value) {
            const bool isTangent = curve.isTangent(value);
            const float atRest = isTangent ? 0 : target.morphs[slot].restWeight;
            bound.values[value * bound.width + slot] =
                from < curve.width ? curve.values[value * curve.width + from] : atRest;
        }
    }
    return std::make_shared<const Curve>(std::move(bound));
}

std::shared_ptr<const Curve> scaledBy(Curve curve, double factor) {
    for (float& value : curve.values) value = static_cast<float>(value * factor);
    return std::make_shared<const Curve>(std::move(curve));
}

} // namespace

bool bindsByNames(Behaviours on) {
    return !on.within(nameBehaviours()).empty();
}

std::vector<int> bindTracks(Quirks& quirks, const Model& character, const Model& file, Tracks& tracks) {
    assert(bindsByNames(quirks.on));
    quirks.applied.add(quirks.on.within(nameBehaviours()));
    const TargetFinder finder(quirks, character, file);
    const double unitRatio = character.source.boneUnit / file.source.boneUnit;
    std::map<int, Property> leads;
    std::vector<Channel> bound;
    std::vector<int> unbound;
    for (Channel channel : tracks.channels) {
        const Node& source = file.skeleton.node(channel.node);
        const bool isMorph = channel.property == Property::weights;
        const int target = finder.find(
            channel.node, isMorph ? channel.property : leads.emplace(channel.node, channel.property).first->second);
        if (source.hidden) continue;
        if (target == noNode || (isMorph && character.skeleton.node(target).morphs.empty())) {
            unbound.push_back(channel.node);
            continue;
        }
        if (isMorph) channel.curve = withMorphsOf(quirks, character.skeleton.node(target), source, *channel.curve);
        if (quirks.applies(Behaviour::keepsFileUnits, unitRatio != 1 && channel.property == Property::translation))
            channel.curve = scaledBy(*channel.curve, unitRatio);
        channel.node = target;
        bound.push_back(std::move(channel));
    }
    tracks.channels = std::move(bound);
    return unbound;
}

} // namespace rigscope::engines
