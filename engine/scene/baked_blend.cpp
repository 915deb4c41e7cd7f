#include "engine/scene/baked_blend.h"

#include "engine/edit/channels.h"
#include "engine/rig/chains/keys.h"

namespace rigscope {

Result<Clip> bakeBlend(const Skeleton& skeleton, const BlendPreview& blend, float framesPerSecond) {
    if (!blend.problem().empty()) return fail("its blend is incomplete");
    if (const bool hasFrames = blend.duration() > 0 && framesPerSecond >= 1; !hasFrames)
        return fail("its blend has no length, or its frame rate is under 1");
    const std::vector<float> times = edits::evenTimes(blend.duration(), framesPerSecond);
    std::vector<chains::Track> tracks(skeleton.size());
    std::vector<Curve> morphs(skeleton.size());
    LocalPose pose;
    for (const float time : times) {
        // At the very end a looping blend would be back at its start, without its root motion.
        blend.sample(std::min<double>(time, blend.duration() * (1 - 1e-6)), pose);
        for (int node = 0; node < skeleton.size(); ++node) {
            tracks[node].add(pose.transforms[node]);
            morphs[node].values.insert(morphs[node].values.end(),
                                       pose.morphWeights.begin() + skeleton.morphOffset(node),
                                       pose.morphWeights.begin() + skeleton.morphOffset(node + 1));
        }
    }
    std::vector<Channel> channels;
    for (int node = 0; node < skeleton.size(); ++node) {
        for (const Property property : {Property::translation, Property::rotation, Property::scale})
            channels.push_back(tracks[node].channel(node, property, times));
        if (const auto width = static_cast<int>(skeleton.node(node).morphs.size()); width > 0)
            channels.push_back(
                {node, Property::weights,
                 std::make_shared<Curve>(Curve{Interpolation::linear, width, times, std::move(morphs[node].values)})});
    }
    std::erase_if(channels, [&](const Channel& channel) { return staysAtRest(skeleton.node(channel.node), channel); });
    return Clip::create(skeleton, "", std::move(channels), {}, times.back());
}

} // namespace rigscope
