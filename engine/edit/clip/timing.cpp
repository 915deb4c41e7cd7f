#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

/// The clip with each curve changed, lasting that long.
Result<Clip> retimed(const Model& model, const Clip& clip, double duration, const std::function<void(Curve&)>& change) {
    std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
    for (Channel& channel : channels) {
        Curve curve = *channel.curve;
        change(curve);
        channel.curve = std::make_shared<const Curve>(std::move(curve));
    }
    return clip.withChannels(model.skeleton, std::move(channels), static_cast<float>(duration));
}

/// A range of the clip, which keeps its name, extras and way of playing.
Result<Clip> within(const Model& model, const Clip& clip, double start, double end) {
    return cutClip(model.skeleton, clip, clip.name(), {start, end}).and_then([&](const Clip& part) {
        std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
        for (std::size_t index = 0; index < channels.size(); ++index)
            channels[index].curve = part.channels()[index].curve;
        return clip.withChannels(model.skeleton, std::move(channels), part.duration());
    });
}

void scaleTangents(Curve& curve, float factor) {
    for (std::size_t at = 0; curve.valuesPerKey() == 3 && at < curve.values.size(); ++at)
        if (at / curve.width % 3 != 1) curve.values[at] *= factor;
}

void reverseCurve(Curve& curve, float duration) {
    // Backwards, each in-tangent becomes an out-tangent, so all values change places alike.
    const Curve forwards = curve;
    const std::size_t slots = curve.values.size() / curve.width;
    for (std::size_t slot = 0; slot < slots; ++slot)
        std::copy_n(&forwards.values[slot * curve.width], curve.width, &curve.values[(slots - 1 - slot) * curve.width]);
    scaleTangents(curve, -1);
    std::ranges::transform(forwards.times, curve.times.rbegin(), [&](float time) { return duration - time; });
    if (curve.interpolation != Interpolation::step) return;
    // A step holds its value until the next key, which now comes before it. The last value keeps an instant.
    std::ranges::rotate(curve.times, curve.times.end() - 1);
    curve.times.front() = 0;
    for (int key = 1; key < curve.keyCount(); ++key)
        curve.times[key] = std::max(curve.times[key], curve.times[key - 1] + 1e-6F * std::max(duration, 1.F));
}

} // namespace

Result<Clip> applyEdit(const StartAtZero& /*edit*/, const Model& model, const Clip& clip) {
    const auto first = static_cast<float>(firstKeyTime(clip));
    if (first == 0 || clip.channels().empty()) return clip;
    float last = first;
    for (const Channel& channel : clip.channels()) last = std::max(last, channel.curve->times.back());
    return retimed(model, clip, (last < 0 ? last : static_cast<float>(clip.duration())) - first, [&](Curve& curve) {
        for (float& time : curve.times) time -= first;
    });
}

Result<Clip> applyEdit(const TrimEnds& edit, const Model& model, const Clip& clip) {
    Result<Clip> result = clip;
    if (const double end = endOfMotion(clip); edit.stillTail && end > 0 && end < clip.duration())
        result = within(model, clip, 0, end);
    if (!result || !edit.restFrames) return result;
    const std::optional<RestFrame> first = findRestFrame(model.skeleton, *result, ClipEnd::first);
    const std::optional<RestFrame> last = findRestFrame(model.skeleton, *result, ClipEnd::last);
    if (!first && !last) return result;
    return within(model, *result, first ? first->neighbour : 0, last ? last->neighbour : result->duration());
}

Result<Clip> applyEdit(const BestLoop& edit, const Model& model, const Clip& clip) {
    return findBestLoop(edit, model, clip)
        .and_then([&](const Cut& range) { return within(model, clip, range.start, range.end); })
        .map([](const Clip& part) { return part.withWrap(Wrap::loop); });
}

Result<Clip> applyEdit(const Reverse& /*edit*/, const Model& model, const Clip& clip) {
    if (clip.duration() <= 0) return clip;
    Result<Clip> played = firstKeyTime(clip) < 0 ? within(model, clip, 0, clip.duration()) : clip;
    if (!played) return played;
    const auto duration = static_cast<float>(played->duration());
    return retimed(model, *played, duration, [&](Curve& curve) {
        if (curve.keyCount() > 1) reverseCurve(curve, duration);
    });
}

Result<Clip> applyEdit(const ChangeSpeed& edit, const Model& model, const Clip& clip) {
    if (!std::isfinite(edit.factor) || edit.factor <= 0) return fail("its speed must be above 0");
    if (edit.factor == 1) return clip;
    return retimed(model, clip, static_cast<float>(clip.duration()) / edit.factor, [&](Curve& curve) {
        for (float& time : curve.times) time /= edit.factor;
        scaleTangents(curve, edit.factor);
    });
}

} // namespace rigscope
