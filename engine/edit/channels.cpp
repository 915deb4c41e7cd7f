#include "engine/edit/channels.h"

#include "engine/anim/clip_timing.h"

#include <algorithm>

namespace rigscope::edits {

Curve sampledAt(const Channel& channel, std::span<const float> times) {
    const Curve& source = *channel.curve;
    Curve curve{Interpolation::linear, source.width, {times.begin(), times.end()}};
    curve.values.resize(times.size() * source.width);
    for (int key = 0; key < curve.keyCount(); ++key) {
        const std::span<float> value = std::span(curve.values).subspan(std::size_t{1} * key * curve.width, curve.width);
        if (channel.property != Property::rotation) {
            sampleCurve(source, times[key], value);
            continue;
        }
        const glm::quat rotation = sampleRotation(source, times[key]);
        storeRotation(value, key > 0 && glm::dot(curve.rotation(key - 1), rotation) < 0 ? -rotation : rotation);
    }
    return curve;
}

std::vector<float> evenTimes(double duration, double rate) {
    constexpr double mostSteps = 1e6;
    const auto steps = static_cast<int>(std::clamp(std::round(duration * rate), 1.0, mostSteps));
    std::vector<float> times(steps + 1);
    for (int step = 0; step <= steps; ++step) times[step] = static_cast<float>(duration * step / steps);
    return times;
}

std::vector<float> frameTimes(const Clip& clip) {
    const double rate = detectFrameRate(clip);
    return evenTimes(clip.duration(), rate * std::ceil(23 / rate));
}

Result<Clip> withCurves(const Skeleton& skeleton, const Clip& clip,
                        const std::function<std::optional<Curve>(const Channel&)>& change) {
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    for (Channel& channel : channels)
        if (std::optional<Curve> curve = change(channel); curve && *curve != *channel.curve)
            channel.curve = std::make_shared<const Curve>(std::move(*curve));
    return clip.withChannels(skeleton, std::move(channels));
}

void setChannel(std::vector<Channel>& channels, Channel channel) {
    bool isNew = true;
    for (Channel& old : channels)
        if (old.node == channel.node && old.property == channel.property) {
            old.curve = channel.curve;
            isNew = false;
        }
    if (isNew) channels.push_back(std::move(channel));
}

void storeRotation(std::span<float> xyzw, const glm::quat& rotation) {
    std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, xyzw.begin());
}

LinearChange LinearChange::moving(const Transform& by) {
    return {.translation = glm::mat3_cast(by.rotation), .offset = by.translation, .before = by.rotation};
}

glm::quat LinearChange::rotated(const glm::quat& rotation) const {
    // A mirror reverses the sense of a rotation.
    const float sense = glm::determinant(rotationAxes) < 0 ? -1 : 1;
    return before * glm::quat(rotation.w, sense * (rotationAxes * glm::vec3(rotation.x, rotation.y, rotation.z))) *
           after;
}

Transform LinearChange::operator()(const Transform& transform) const {
    return {translation * transform.translation + offset, rotated(transform.rotation), scale * transform.scale};
}

Channel LinearChange::operator()(Channel channel) const {
    if (channel.property == Property::weights) return channel;
    Curve curve = *channel.curve;
    for (std::size_t slot = 0; slot * curve.width < curve.values.size(); ++slot) {
        const std::span<float> value = std::span(curve.values).subspan(slot * curve.width, curve.width);
        const glm::vec3 xyz(value[0], value[1], value[2]);
        if (channel.property == Property::rotation) {
            storeRotation(value, rotated({value[3], xyz}));
            continue;
        }
        const bool isTangent = curve.isTangent(slot);
        glm::vec3 changed = (channel.property == Property::scale ? scale : translation) * xyz;
        if (channel.property == Property::translation && !isTangent) changed += offset;
        std::copy_n(&changed[0], 3, value.begin());
    }
    if (curve != *channel.curve) channel.curve = std::make_shared<const Curve>(std::move(curve));
    return channel;
}

} // namespace rigscope::edits
