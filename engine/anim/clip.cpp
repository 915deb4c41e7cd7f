#include "engine/anim/clip.h"

#include "engine/anim/sampling_plan.h"

#include <algorithm>
#include <set>

namespace rigscope {
namespace {

Result<> validateChannel(const Channel& channel, const Node& node, bool isKnownSound) {
    if (!channel.curve) return fail("it has no keys");
    int width = channel.property == Property::rotation ? 4 : 3;
    if (channel.property == Property::weights) width = static_cast<int>(node.morphs.size());
    if (channel.curve->width != width) return fail("each value has {} numbers, not {}", channel.curve->width, width);
    return isKnownSound ? Result<>() : validate(*channel.curve);
}

} // namespace

std::string_view toString(Property property) {
    switch (property) {
    case Property::translation: return "translation";
    case Property::rotation: return "rotation";
    case Property::scale: return "scale";
    case Property::weights: break;
    }
    return "weights";
}

Result<Clip> Clip::create(const Skeleton& skeleton, std::string name, std::vector<Channel> channels, ClipOrigin origin,
                          double minDuration) {
    Clip clip;
    clip.name_ = std::move(name);
    clip.channels_ = std::move(channels);
    clip.origin_ = std::move(origin);
    clip.duration_ = std::max(0.0, minDuration);
    clip.layout_ = skeleton.layout();
    std::set<const Curve*> longCurves;
    for (const Channel& channel : clip.channels_) {
        // Thousands of channels may share one.
        const bool isRepeat =
            channel.curve && channel.curve->keyCount() > 1000 && !longCurves.insert(channel.curve.get()).second;
        if (!skeleton.contains(channel.node))
            return fail("clip '{}' animates node {}, which is out of range", clip.label(), channel.node);
        if (const Result<> valid = validateChannel(channel, skeleton.node(channel.node), isRepeat); !valid)
            return fail("clip '{}', {} of '{}': {}", clip.label(), toString(channel.property),
                        skeleton.label(channel.node), valid.error().cause);
        clip.duration_ = std::max<double>(clip.duration_, channel.curve->times.back());
    }
    std::ranges::stable_sort(clip.channels_, {}, &Channel::node);
    clip.plan_ = std::make_shared<const SamplingPlan>(clip);
    return clip;
}

Clip Clip::renamed(std::string name) const {
    Clip copy = *this;
    copy.name_ = std::move(name);
    return copy;
}

Clip Clip::withWrap(Wrap wrap) const {
    Clip copy = *this;
    copy.ownWrap_ = wrap;
    return copy;
}

Result<Clip> Clip::withChannels(const Skeleton& skeleton, std::vector<Channel> channels) const {
    return withChannels(skeleton, std::move(channels), duration_);
}

Result<Clip> Clip::withChannels(const Skeleton& skeleton, std::vector<Channel> channels, double seconds) const {
    return create(skeleton, name_, std::move(channels), origin_, seconds).map([this](Clip made) {
        made.ownWrap_ = ownWrap_;
        made.extras_ = extras_;
        return made;
    });
}

Clip Clip::withExtras(std::shared_ptr<const std::string> json) const {
    Clip copy = *this;
    copy.extras_ = std::move(json);
    return copy;
}

bool Clip::sharesCurvesWith(const Clip& other) const {
    const auto parts = [](const Channel& channel) { return std::tie(channel.node, channel.property, channel.curve); };
    return duration_ == other.duration_ && std::ranges::equal(channels_, other.channels_, {}, parts, parts);
}

bool Clip::hasKeysOf(const Clip& other) const {
    return duration_ == other.duration_ &&
           std::ranges::equal(channels_, other.channels_, [](const Channel& a, const Channel& b) {
               return a.node == b.node && a.property == b.property && (a.curve == b.curve || *a.curve == *b.curve);
           });
}

const Curve* Clip::curveOf(int node, Property property) const {
    const Curve* last = nullptr;
    for (const Channel& channel : channelsOf(node))
        if (channel.property == property) last = channel.curve.get();
    return last;
}

std::string Clip::label() const {
    return name_.empty() ? fmt::format("(clip {})", origin_.index) : name_;
}

std::span<const Channel> Clip::channelsOf(int node) const {
    const auto found = std::ranges::equal_range(channels_, node, {}, &Channel::node);
    return {found.begin(), found.end()};
}

} // namespace rigscope
