#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/rig/chains/keys.h"
#include "engine/rig/springs.h"

namespace rigscope {

Result<Clip> applyEdit(const BakeSprings& /*edit*/, const Model& model, const Clip& clip) {
    const SpringMotion springs(model, clip.duration(), [&](double seconds, LocalPose& pose) {
        sampleClip(model.skeleton, &clip, seconds, pose);
    });
    if (springs.joints().empty()) return fail("it has no spring bones");
    const std::vector<float> times = springs.stepTimes();
    std::vector<chains::Track> tracks(springs.joints().size());
    LocalPose pose;
    sampleRest(model.skeleton, pose);
    for (const float time : times) {
        springs.apply(time, pose);
        for (std::size_t joint = 0; joint < tracks.size(); ++joint)
            tracks[joint].add(pose.transforms[springs.joints()[joint].node]);
    }
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    for (std::size_t joint = 0; joint < tracks.size(); ++joint)
        edits::setChannel(channels, tracks[joint].channel(springs.joints()[joint].node, Property::rotation, times));
    return clip.withChannels(model.skeleton, std::move(channels));
}

} // namespace rigscope
