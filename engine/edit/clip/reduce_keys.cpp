#include "engine/anim/clip_timing.h"
#include "engine/edit/channels.h"
#include "engine/edit/clip/shell.h"
#include "engine/edit/clip_edits.h"

#include <algorithm>
#include <set>

namespace rigscope {
namespace {

constexpr float shortRange = 32'767;

std::size_t bytesOf(const Curve& curve) {
    return sizeof(float) * curve.times.size() +
           (curve.isPacked ? sizeof(std::int16_t) : sizeof(float)) * curve.values.size();
}

/// Every key, and times between them at least 120 times a second, where the error can peak too.
std::vector<float> timesToCheck(const Clip& clip) {
    std::vector<float> times{0};
    std::vector<float> keys = keyTimes(clip);
    keys.push_back(static_cast<float>(clip.duration()));
    for (const float next : keys) {
        const float from = times.back();
        if (next <= from) continue;
        const auto steps = static_cast<int>(std::clamp(std::ceil((next - from) * 120 - 0.1F), 2.F, 64.F));
        for (int step = 1; step < steps; ++step)
            times.push_back(glm::mix(from, next, static_cast<float>(step) / static_cast<float>(steps)));
        times.push_back(next);
    }
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

/// Thins one curve to a budget, which is in metres at the vertices.
class CurveThinner {
public:
    /// `levers` has, for each number of a value, how far a change of 1 can move a vertex.
    CurveThinner(const Channel& channel, std::span<const float> denseTimes, std::vector<float> levers)
        : channel_(channel), levers_(std::move(levers)),
          exact_(edits::sampledAt(channel, channel.curve->interpolation == Interpolation::cubicSpline
                                               ? denseTimes
                                               : channel.curve->times)) {
        if (channel.curve->interpolation == Interpolation::step) exact_.interpolation = Interpolation::step;
    }

    [[nodiscard]] std::shared_ptr<const Curve> thinned(float budget, const Node& node, bool mayPack) const {
        if (const Channel rest = restChannel(node, {channel_.node, channel_.property});
            isHeldBy(rest.curve->values, budget))
            return rest.curve;
        Curve stored = exact_;
        // Rounding four numbers to 16 bits rotates by up to two steps.
        stored.isPacked = mayPack && isRotation() && levers_[0] * 2 / shortRange < budget / 2;
        if (stored.isPacked)
            for (float& number : stored.values) number = std::round(number * shortRange) / shortRange;

        Curve curve{stored.interpolation, stored.width, {}, {}, stored.isPacked};
        for (const int key : keysToKeep(stored, budget)) {
            curve.times.push_back(stored.times[key]);
            std::ranges::copy(stored.value(key), back_inserter(curve.values));
        }
        if (curve.keyCount() == 1) curve.times = {0};
        // Most curves share their times with others, which costs nothing until a key is dropped.
        const auto costOf = [&](const Curve& one) {
            return bytesOf(one) - (one.times == channel_.curve->times ? sizeof(float) * one.times.size() : 0);
        };
        if (costOf(stored) < costOf(curve)) curve = std::move(stored);
        return costOf(curve) < costOf(*channel_.curve) ? std::make_shared<const Curve>(std::move(curve))
                                                       : channel_.curve;
    }

private:
    [[nodiscard]] bool isRotation() const { return channel_.property == Property::rotation; }

    [[nodiscard]] float errorAt(int key, std::span<const float> value) const {
        if (isRotation())
            return levers_[0] *
                   glm::radians(degreesBetween(exact_.rotation(key), {value[3], value[0], value[1], value[2]}));
        float sum = 0;
        for (int i = 0; i < exact_.width; ++i) {
            const float error = levers_[i] * (exact_.value(key)[i] - value[i]);
            sum += channel_.property == Property::weights ? std::abs(error) : error * error;
        }
        return channel_.property == Property::weights ? sum : std::sqrt(sum);
    }

    [[nodiscard]] bool isHeldBy(std::span<const float> value, float budget) const {
        for (int key = 0; key < exact_.keyCount(); ++key)
            if (errorAt(key, value) > budget) return false;
        return true;
    }

    /// Whether a line between two keys stands for all between them. Some engines mix rotations by component, so for
    /// those it has to hold too.
    [[nodiscard]] bool spans(const Curve& stored, int from, int to, float budget) const {
        std::vector<float> value(stored.width);
        if (isRotation() && to > from + 1 && glm::dot(stored.rotation(from), stored.rotation(to)) < 0.5F) return false;
        for (int key = from + 1; key < to; ++key) {
            const float span = stored.times[to] - stored.times[from];
            const float share = stored.interpolation == Interpolation::step || span <= 0
                                    ? 0
                                    : (stored.times[key] - stored.times[from]) / span;
            for (int i = 0; i < stored.width; ++i)
                value[i] = glm::mix(stored.value(from)[i], stored.value(to)[i], share);
            if (errorAt(key, value) > budget) return false;
            if (!isRotation()) continue;
            edits::storeRotation(value, slerpShortest(stored.rotation(from), stored.rotation(to), share));
            if (errorAt(key, value) > budget) return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<int> keysToKeep(const Curve& stored, float budget) const {
        std::vector<int> kept{0};
        const int last = isHeldBy(stored.value(0), budget) ? 0 : stored.keyCount() - 1;
        while (kept.back() < last) {
            // The longest span that holds, by doubling and then halving.
            const int from = kept.back();
            int good = from + 1;
            int step = 1;
            for (; good + step <= last && spans(stored, from, good + step, budget); step *= 2) good += step;
            for (step /= 2; step > 0; step /= 2)
                if (good + step <= last && spans(stored, from, good + step, budget)) good += step;
            kept.push_back(good);
        }
        return kept;
    }

    Channel channel_;
    std::vector<float> levers_;
    Curve exact_;
};

/// Gives each node a budget, measures what comes of it at the vertices, and takes budget from the chains that fail.
class Reducer {
public:
    Reducer(const ReduceKeys& edit, const Model& model, const Clip& clip)
        : edit_(edit), model_(model), skeleton_(model.skeleton), clip_(clip), shell_(model), times_(timesToCheck(clip)),
          reaches_(skeleton_.size()), scales_(skeleton_.size()), limit_(0.97F * edit.tolerance * shell_.modelSize()) {
        Pose pose;
        for (const float time :
             edits::evenTimes(clip.duration(), std::min(30.0, 200 / std::max(clip.duration(), 1.0)))) {
            evaluatePose(skeleton_, &clip, time, pose);
            const std::vector<float> reaches = shell_.reachesIn(pose);
            for (int node = 0; node < skeleton_.size(); ++node) {
                reaches_[node] = std::max(reaches_[node], reaches[node]);
                for (int axis = 0; axis < 3; ++axis)
                    scales_[node] = std::max(scales_[node], glm::length(pose.model[node][axis]));
            }
        }
        for (const Channel& channel : clip.channels())
            if (channel.property == Property::weights && morphBudget_ == 0) morphBudget_ = limit_ / 4;
        limit_ -= morphBudget_;
        for (const Channel& channel : clip.channels()) thinners_.emplace_back(channel, times_, leversOf(channel));
    }

    [[nodiscard]] Result<Clip> reduce() const {
        constexpr int mostRounds = 24;
        std::vector<float> budgets(skeleton_.size(), limit_ * 0.6F);
        std::vector<float> shares(skeleton_.size(), 0);
        std::vector<Channel> channels(clip_.channels().begin(), clip_.channels().end());
        for (int round = 0; round < mostRounds; ++round) {
            for (std::size_t index = 0; index < channels.size(); ++index)
                if (Channel& channel = channels[index]; shares[channel.node] < 1)
                    channel.curve = thinners_[index].thinned(
                        channel.property == Property::weights ? morphBudget_ : budgets[channel.node],
                        skeleton_.node(channel.node), edit_.packs);
            Result<Clip> reduced = clip_.withChannels(skeleton_, channels);
            if (!reduced) return reduced;
            shares = sharesThatHold(*reduced);
            if (std::ranges::all_of(shares, [](float share) { return share == 1; })) return reduced;
            std::ranges::transform(budgets, shares, budgets.begin(), std::multiplies());
        }
        return clip_;
    }

private:
    [[nodiscard]] std::vector<float> leversOf(const Channel& channel) const {
        const Node& node = skeleton_.node(channel.node);
        const float above = node.parent == noNode ? 1 : scales_[node.parent];
        float lever = reaches_[channel.node];
        if (channel.property == Property::translation) lever = above;
        if (channel.property == Property::scale && scales_[channel.node] > 0) lever *= above / scales_[channel.node];
        std::vector<float> levers(channel.curve->width, channel.property == Property::weights ? 0 : lever);
        if (channel.property == Property::weights) addMorphLevers(channel.node, levers);
        return levers;
    }

    void addMorphLevers(int node, std::vector<float>& levers) const {
        const auto instance = std::ranges::find(model_.instances, node, &MeshInstance::node);
        // With no mesh to measure on, a weight counts as if it moved a vertex across the model.
        if (instance == model_.instances.end()) {
            std::ranges::fill(levers, shell_.modelSize());
            return;
        }
        float scale = scales_[node];
        for (std::size_t joint = 0; instance->skin >= 0 && joint < skeleton_.skins()[instance->skin].joints.size();
             ++joint) {
            const Skin& skin = skeleton_.skins()[instance->skin];
            const glm::vec3 own = glm::abs(decompose(skin.inverseBinds[joint]).scale);
            scale = std::max(joint == 0 ? 0 : scale, scales_[skin.joints[joint]] * std::max({own.x, own.y, own.z}));
        }
        for (const Primitive& primitive : model_.meshOf(*instance).primitives)
            for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target)
                for (const glm::vec3& offset : primitive.morphTargets[target].positions)
                    levers[target] = std::max(levers[target], scale * glm::length(offset));
    }

    /// For each node, the share of its budget that it may keep: 1 unless something that it carries is too far off.
    [[nodiscard]] std::vector<float> sharesThatHold(const Clip& reduced) const {
        std::vector<float> errors(skeleton_.size());
        Pose exact;
        Pose near;
        for (const float time : times_) {
            evaluatePose(skeleton_, &clip_, time, exact);
            evaluatePose(skeleton_, &reduced, time, near);
            for (int node = 0; node < skeleton_.size(); ++node)
                errors[node] = std::max(errors[node], shell_.distance(node, exact, near));
        }
        std::vector<float> shares(skeleton_.size(), 1);
        for (int node = skeleton_.size() - 1; node >= 0; --node) {
            if (errors[node] > limit_)
                shares[node] = std::min({shares[node], 0.9F, std::max(limit_ / errors[node], 0.5F)});
            if (const int parent = skeleton_.node(node).parent; parent != noNode)
                shares[parent] = std::min(shares[parent], shares[node]);
        }
        return shares;
    }

    ReduceKeys edit_;
    const Model& model_;
    const Skeleton& skeleton_;
    const Clip& clip_;
    edits::Shell shell_;
    std::vector<float> times_;
    std::vector<float> reaches_;
    std::vector<float> scales_; ///< Each node's largest in the model's space.
    float limit_;               ///< In metres, with a margin for the times that are not checked.
    float morphBudget_ = 0;
    std::vector<CurveThinner> thinners_;
};

} // namespace

Result<Clip> applyEdit(const ReduceKeys& edit, const Model& model, const Clip& clip) {
    if (const bool isShare = edit.tolerance > 0 && edit.tolerance <= 1; !isShare)
        return fail("the tolerance must be above 0 and at most 1");
    return Reducer(edit, model, clip).reduce();
}

std::size_t keyBytesOf(const Clip& clip) {
    std::set<std::vector<float>> axes;
    std::size_t bytes = 0;
    for (const Channel& channel : clip.channels())
        bytes += bytesOf(*channel.curve) -
                 (axes.insert(channel.curve->times).second ? 0 : sizeof(float) * channel.curve->times.size());
    return bytes;
}

} // namespace rigscope
