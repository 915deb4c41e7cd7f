#include "engine/edit/model/influences.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/inspect/motion.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Poses spread over all clips, or the rest pose alone.
std::vector<Pose> tellingPoses(const Model& model) {
    constexpr int wanted = 96;
    std::vector<Pose> poses{restPose(model.skeleton)};
    const int clips = std::min(model.clips.size(), wanted);
    for (int index = 0; index < clips; ++index) {
        const Clip& clip = model.clips[index * model.clips.size() / clips];
        const int count = std::clamp(wanted / clips, 2, 32);
        for (int step = 0; step < count; ++step)
            evaluatePose(model.skeleton, &clip, clip.duration() * (step + 0.5) / count, poses.emplace_back());
    }
    return poses;
}

/// A vertex's mean squared distance from its authored place, as a function of its weights: w'Gw, for weights that sum
/// to 1. A small pull towards the authored weights decides where the poses do not.
class SkinningError {
public:
    SkinningError(const edits::Influences& authored, const glm::vec3& position,
                  std::span<const std::span<const glm::mat4>> palettes, double pull)
        : count_(authored.size()), gram_(count_ * count_) {
        std::vector<glm::dvec3> offsets(count_);
        for (const std::span<const glm::mat4> palette : palettes) {
            glm::dvec3 meant(0);
            for (std::size_t i = 0; i < count_; ++i) {
                offsets[i] = transformPoint(palette[authored[i].joint], position);
                meant += offsets[i] * double{authored[i].weight};
            }
            for (std::size_t i = 0; i < gram_.size(); ++i)
                gram_[i] += glm::dot(offsets[i / count_] - meant, offsets[i % count_] - meant) /
                            static_cast<double>(palettes.size());
        }
        for (std::size_t i = 0; i < gram_.size(); ++i)
            gram_[i] +=
                pull * ((i / count_ == i % count_ ? 1 : 0) - authored[i / count_].weight - authored[i % count_].weight);
    }

    /// Shifts weight between pairs of the influences that are `kept` until no shift helps. Returns the error left.
    double minimize(const std::vector<std::size_t>& kept, std::vector<double>& weights) const {
        const auto slope = [&](std::size_t i) {
            double sum = 0;
            for (const std::size_t j : kept) sum += gram_[i * count_ + j] * weights[j];
            return sum;
        };
        constexpr int mostSweeps = 40;
        bool moved = true;
        for (int sweep = 0; sweep < mostSweeps && std::exchange(moved, false); ++sweep)
            for (const std::size_t i : kept)
                for (const std::size_t j : kept) {
                    const double curvature = gram_[i * count_ + i] + gram_[j * count_ + j] - 2 * gram_[i * count_ + j];
                    if (i >= j || curvature <= 0) continue;
                    const double shift = std::clamp((slope(j) - slope(i)) / curvature, -weights[i], weights[j]);
                    weights[i] += shift;
                    weights[j] -= shift;
                    moved |= std::abs(shift) > 1e-4;
                }
        double error = 0;
        for (const std::size_t i : kept) error += weights[i] * slope(i);
        return error;
    }

private:
    std::size_t count_;
    std::vector<double> gram_;
};

/// Drops one influence at a time: the one that the others make up for best.
edits::Influences leastDisplacing(edits::Influences influences, const SkinningError& error, std::size_t most) {
    std::vector<std::size_t> kept;
    std::vector<double> weights;
    for (const Influence& influence : influences) {
        kept.push_back(kept.size());
        weights.push_back(influence.weight);
    }
    while (kept.size() > most) {
        std::tuple<double, std::vector<std::size_t>, std::vector<double>> best{INFINITY, {}, {}};
        // The weakest are the likely ones. Trying all of a long list would take cubic time.
        constexpr std::size_t mostTried = 8;
        for (const std::size_t dropped : std::span(kept).last(std::min(kept.size(), mostTried))) {
            std::vector<std::size_t> others = kept;
            std::erase(others, dropped);
            std::vector<double> shared = weights;
            for (const std::size_t other : others)
                shared[other] += weights[dropped] / static_cast<double>(others.size());
            shared[dropped] = 0;
            const double left = error.minimize(others, shared);
            if (left < std::get<0>(best) || std::get<1>(best).empty()) best = {left, others, shared};
        }
        std::tie(std::ignore, kept, weights) = std::move(best);
    }
    for (std::size_t i = 0; i < influences.size(); ++i) influences[i].weight = static_cast<float>(weights[i]);
    return influences;
}

} // namespace

Result<Model> applyEdit(const LimitInfluences& edit, const Model& model) {
    if (edit.most < 1) return fail("a vertex needs at least one influence");
    const std::vector<Pose> poses = tellingPoses(model);
    const double pull = std::pow(0.002 * restHeight(model), 2);
    edits::Rework rework(model);
    for (int skin = 0; skin < std::ssize(rework.skins); ++skin) {
        std::vector<std::span<const glm::mat4>> palettes;
        palettes.reserve(poses.size());
        for (const Pose& pose : poses) palettes.push_back(paletteOf(model.skeleton, pose, skin));
        rework.changeSkinned(skin, [&](Primitive& primitive) {
            edits::replaceInfluences(primitive, [&](std::uint32_t vertex) {
                edits::Influences all = edits::tidied(primitive.influencesOf(vertex));
                if (std::ssize(all) <= edit.most) return all;
                return leastDisplacing(all, {all, primitive.positions[vertex], palettes, pull}, edit.most);
            });
        });
    }
    return std::move(rework).finish();
}

} // namespace rigscope
