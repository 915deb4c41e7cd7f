#include "engine/inspect/stretch.h"

#include "engine/inspect/motion.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {
namespace {

float distortion(float ratio) {
    return std::max(ratio, 1 / ratio);
}

} // namespace

StretchGauge::StretchGauge(ModelPtr model)
    : model_(std::move(model)), rest_(restPose(model_->skeleton)), slack_(0.003F * restHeight(*model_)) {
    std::vector<glm::vec3> positions;
    forEachPrimitive(*model_, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (!instance.skins(primitive) || primitive.topology != Topology::triangles) return;
        if (isSwitchedOff(instance, rest_)) return;
        std::vector<std::uint64_t> pairs;
        for (std::size_t corner = 0; corner < primitive.indices.size() / 3 * 3; ++corner) {
            const auto [from, to] =
                std::minmax(primitive.indices[corner], primitive.indices[corner / 3 * 3 + (corner + 1) % 3]);
            pairs.push_back(std::uint64_t{from} << 32 | to);
        }
        std::ranges::sort(pairs);
        pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());

        deformPositions(*model_, instance, primitive, rest_, positions);
        std::vector<Edge>& edges = edges_.emplace_back(id, std::vector<Edge>()).second;
        for (const std::uint64_t pair : pairs) {
            const auto from = static_cast<std::uint32_t>(pair >> 32);
            const auto to = static_cast<std::uint32_t>(pair);
            edges.push_back({from, to, glm::distance(positions[from], positions[to]) + slack_});
        }
    });
}

VertexValues StretchGauge::measure(const Pose& pose) const {
    Pose unmorphed = pose;
    unmorphed.local.morphWeights = rest_.local.morphWeights;
    VertexValues ratios = valuesFor(*model_, 1);
    std::vector<glm::vec3> positions;
    std::vector<float> least;
    for (const auto& [id, edges] : edges_) {
        const MeshInstance& instance = model_->instances[id.instance];
        if (isSwitchedOff(instance, pose)) continue;
        deformPositions(*model_, instance, model_->meshOf(instance).primitives[id.primitive], unmorphed, positions);
        std::vector<float>& most = ratios[id.instance][id.primitive];
        least = most;
        for (const auto& [from, to, length] : edges) {
            const float ratio = (glm::distance(positions[from], positions[to]) + slack_) / length;
            for (const std::uint32_t end : {from, to}) {
                most[end] = std::max(most[end], ratio);
                least[end] = std::min(least[end], ratio);
            }
        }
        for (std::size_t vertex = 0; vertex < most.size(); ++vertex)
            if (most[vertex] * least[vertex] < 1) most[vertex] = least[vertex];
    }
    return ratios;
}

StretchGauge::Worst StretchGauge::findWorst(const Clip& clip, double frameRate, const std::vector<bool>& hidden,
                                            const Progress& progress) const {
    Worst worst;
    Pose pose;
    const auto frames = static_cast<int>(std::clamp(std::ceil(clip.duration() * frameRate - 1e-3), 0.0, 1e7));
    for (int frame = 0; frame <= frames && progress.proceed(static_cast<float>(frame) / static_cast<float>(frames + 1));
         ++frame) {
        const double time = std::min(frame / frameRate, clip.duration());
        evaluatePose(model_->skeleton, &clip, time, pose);
        const VertexValues ratios = measure(pose);
        for (const auto& [id, edges] : edges_) {
            if (id.instance < std::ssize(hidden) && hidden[id.instance]) continue;
            const std::vector<float>& own = ratios[id.instance][id.primitive];
            const auto peak = std::ranges::max_element(own, {}, distortion);
            if (peak != own.end() && distortion(*peak) > distortion(worst.ratio))
                worst = {time, {id.instance, id.primitive, static_cast<std::uint32_t>(peak - own.begin())}, *peak};
        }
    }
    return worst;
}

} // namespace rigscope
