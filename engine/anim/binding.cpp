#include "engine/anim/binding.h"

#include "engine/anim/sampling_plan.h"
#include "engine/core/bone_names.h"

#include <algorithm>

namespace rigscope {
namespace {

Channel constantChannel(int node, Property property, std::vector<float> value) {
    const int width = static_cast<int>(value.size());
    return {node, property, std::make_shared<Curve>(Curve{Interpolation::step, width, {0}, std::move(value)})};
}

bool hasMorphNames(const Node& node) {
    return std::ranges::none_of(node.morphs, &std::string::empty, &MorphSlot::name);
}

} // namespace

Binding::Binding(const Skeleton& character, const Skeleton& source, std::vector<NodeMatch> matches)
    : matches_(std::move(matches)), characterLayout_(character.layout()), sourceLayout_(source.layout()) {
    for (int node = 0; node < source.size(); ++node) {
        if (matches_[node].node == noNode) continue;
        std::vector<MorphSource> slots = matchMorphs(character.node(matches_[node].node), source.node(node));
        if (std::ranges::any_of(slots, [](const MorphSource& from) { return from.slot >= 0; }))
            morphs_.emplace(node, std::move(slots));
    }
}

Binding Binding::byName(const Skeleton& character, const Skeleton& source, const BoneMap& map) {
    return {character, source, matchNames(character, source, map)};
}

Binding Binding::byIndex(const Skeleton& character, std::span<const int> characterJoints, const Skeleton& source,
                         std::span<const int> sourceJoints) {
    std::vector<NodeMatch> matches(source.size());
    std::vector<Channel> rest;
    for (std::size_t i = 0; i < std::min(characterJoints.size(), sourceJoints.size()); ++i) {
        const int node = characterJoints[i];
        if (!character.contains(node) || !source.contains(sourceJoints[i])) continue;
        matches[sourceJoints[i]] = {node, Match::index};
        const auto& [t, r, s] = source.node(sourceJoints[i]).rest;
        rest.push_back(constantChannel(node, Property::translation, {t.x, t.y, t.z}));
        rest.push_back(constantChannel(node, Property::rotation, {r.x, r.y, r.z, r.w}));
        rest.push_back(constantChannel(node, Property::scale, {s.x, s.y, s.z}));
    }
    Binding binding(character, source, std::move(matches));
    binding.restChannels_ = std::move(rest);
    return binding;
}

std::vector<Binding::MorphSource> Binding::matchMorphs(const Node& target, const Node& source) {
    const bool named = hasMorphNames(target) && hasMorphNames(source);
    const bool sameList = named
                              ? std::ranges::equal(target.morphs, source.morphs, {}, &MorphSlot::name, &MorphSlot::name)
                              : target.morphs.size() == source.morphs.size();
    std::vector<MorphSource> slots;
    for (const MorphSlot& morph : target.morphs) {
        MorphSource from{sameList ? static_cast<int>(slots.size()) : -1, morph.restWeight};
        if (named && !sameList) {
            auto found = std::ranges::find(source.morphs, morph.name, &MorphSlot::name);
            if (found == source.morphs.end())
                found = std::ranges::find(source.morphs, looseName(morph.name),
                                          [](const MorphSlot& other) { return looseName(other.name); });
            if (found != source.morphs.end()) from.slot = static_cast<int>(found - source.morphs.begin());
        }
        slots.push_back(from);
    }
    return slots;
}

std::shared_ptr<const Curve> Binding::rearranged(std::shared_ptr<const Curve> curve,
                                                 std::span<const MorphSource> slots) {
    const int width = static_cast<int>(slots.size());
    bool unchanged = width == curve->width;
    for (int i = 0; i < width; ++i) unchanged &= slots[i].slot == i;
    if (unchanged) return curve;

    Curve result{curve->interpolation, width, curve->times};
    const int perKey = curve->valuesPerKey();
    for (std::size_t row = 0; row < curve->times.size() * perKey; ++row) {
        const bool isTangent = perKey == 3 && row % 3 != 1;
        for (const MorphSource& from : slots) {
            const float unkeyed = isTangent ? 0 : from.restWeight;
            result.values.push_back(from.slot < 0 ? unkeyed : curve->values[row * curve->width + from.slot]);
        }
    }
    return std::make_shared<Curve>(std::move(result));
}

std::optional<Clip> Binding::bind(const Clip& clip) const {
    if (clip.layout_ != sourceLayout_) return {};
    Clip bound = clip;
    bound.layout_ = characterLayout_;
    // Of two channels for one property the later wins, so the keyed ones override these.
    bound.channels_ = restChannels_;
    for (Channel channel : clip.channels()) {
        if (channel.property == Property::weights) {
            const auto slots = morphs_.find(channel.node);
            if (slots == morphs_.end()) continue;
            channel.curve = rearranged(channel.curve, slots->second);
        }
        channel.node = matches_[channel.node].node;
        if (channel.node != noNode) bound.channels_.push_back(std::move(channel));
    }
    std::ranges::stable_sort(bound.channels_, {}, &Channel::node);
    bound.plan_ = std::make_shared<const SamplingPlan>(bound);
    return bound;
}

Binding mergeClips(ClipSet& clips, const Skeleton& character, const ClipSet& sourceClips, const Skeleton& source,
                   const BoneMap& map) {
    Binding binding = Binding::byName(character, source, map);
    // A copy, because the two sets may be one.
    for (const Clip& clip : ClipSet(sourceClips))
        if (std::optional<Clip> bound = binding.bind(clip)) clips.add(std::move(*bound));
    return binding;
}

} // namespace rigscope
