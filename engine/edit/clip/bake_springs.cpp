#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/rig/springs.h"

namespace rigscope {

Result<Clip> applyEdit(const BakeSprings& /*edit*/, const Model& model, const Clip& clip) {
    const SpringMotion springs(model, clip.duration(), [&](double seconds, LocalPose& pose) {
        sampleClip(model.skeleton, &clip, seconds, pose);
    });
    if (springs.joints().empty()) return fail("it has no spring bones");
    const std::vector<float> times = springs.stepTimes();
    std::vector<Curve> curves(springs.joints().size(),
                              {Interpolation::linear, 4, times, std::vector<float>(4 * times.size())});
    LocalPose pose;
    sampleRest(model.skeleton, pose);
    for (int key = 0; key < std::ssize(times); ++key) {
        springs.apply(times[key], pose);
        for (std::size_t joint = 0; Curve & curve : curves) {
            const glm::quat rotation = pose.transforms[springs.joints()[joint++].node].rotation;
            edits::storeRotation(std::span(curve.values).subspan(std::size_t{4} * key, 4),
                                 key > 0 && glm::dot(rotation, curve.rotation(key - 1)) < 0 ? -rotation : rotation);
        }
    }
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    for (std::size_t joint = 0; Curve & curve : curves)
        edits::setChannel(channels, {springs.joints()[joint++].node, Property::rotation,
                                     std::make_shared<const Curve>(std::move(curve))});
    return clip.withChannels(model.skeleton, std::move(channels));
}

} // namespace rigscope
