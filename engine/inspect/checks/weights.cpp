#include "engine/inspect/checks/checks.h"
#include "engine/inspect/engine_limits.h"
#include "engine/inspect/engines/behaviour.h"
#include "engine/inspect/weight_faults.h"
#include "engine/model/skinning.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace rigscope::checks {
namespace {

/// The skinned vertices that have some fault.
struct Faulty {
    std::vector<VertexSet> sets;
    std::size_t count = 0;

    explicit Faulty(std::vector<VertexSet> found) : sets(std::move(found)) {
        for (const VertexSet& set : sets) count += set.vertices.size();
    }

    template <typename IsFaulty>
    Faulty(const Model& model, IsFaulty isFaulty) {
        forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
            VertexSet set{id.instance, id.primitive};
            for (std::uint32_t vertex = 0; instance.skins(primitive) && vertex < primitive.positions.size(); ++vertex)
                if (isFaulty(primitive.influencesOf(vertex))) set.vertices.push_back(vertex);
            count += set.vertices.size();
            if (!set.vertices.empty()) sets.push_back(std::move(set));
        });
    }

    [[nodiscard]] std::string describe(const Model& model) const {
        const bool oneMesh = sets.front().instance == sets.back().instance;
        return fmt::format("{} {} of '{}'{}", count, count == 1 ? "vertex" : "vertices",
                           model.nameOf(model.instances[sets.front().instance]), oneMesh ? "" : " and other meshes");
    }
};

struct Displacement {
    float distance = 0;
    const Clip* clip = nullptr;
    double time = 0;
};

Displacement largestDisplacement(const Subject& subject, const Faulty& faulty, int limit) {
    Displacement largest;
    Pose pose;
    const auto measure = [&](const Clip* clip, double time) {
        evaluatePose(subject.skeleton, clip, time, pose);
        for (const VertexSet& set : faulty.sets) {
            const MeshInstance& instance = subject.model.instances[set.instance];
            const Primitive& primitive = subject.model.meshOf(instance).primitives[set.primitive];
            const std::span<const glm::mat4> palette = paletteOf(subject.skeleton, pose, instance.skin);
            for (const std::uint32_t vertex : set.vertices)
                if (const float distance = cutDisplacement(primitive, vertex, palette, limit);
                    distance > largest.distance)
                    largest = {distance, clip, time};
        }
    };
    measure(nullptr, 0);
    // Every frame where that is cheap; fewer for a dense mesh with many clips.
    constexpr double mostVertexPoses = 2e7;
    const ClipSet& clips = subject.options.posesFrom ? *subject.options.posesFrom : subject.model.clips;
    for (const Clip& clip : clips) {
        const double affordable =
            mostVertexPoses / static_cast<double>(faulty.count + subject.skeleton.size()) / clips.size();
        const int steps = static_cast<int>(std::max(std::min(std::round(clip.duration() * 30), affordable), 2.0));
        for (int step = 0; step <= steps; ++step) measure(&clip, clip.duration() * step / steps);
    }
    return largest;
}

} // namespace

Findings unweightedVertex(const Subject& subject) {
    const Faulty faulty(findUnweightedVertices(subject.model));
    if (faulty.count == 0) return {};
    const bool isParked = subject.skeleton.find(neutralBoneName).has_value();
    return {{.id = "unweighted-vertex",
             .severity = Severity::error,
             .message =
                 isParked ? fmt::format("Nobody painted weights on {}, so they are on '{}' and do not follow the body.",
                                        faulty.describe(subject.model), neutralBoneName)
                          : fmt::format("No bone moves {}. Here they follow the first joint; an engine may leave them "
                                        "behind or pull them to the origin.",
                                        faulty.describe(subject.model)),
             .fix = "Paint weights on them.",
             .vertices = faulty.sets}};
}

Findings strayWeight(const Subject& subject) {
    std::map<int, std::vector<VertexSet>> byBone;
    for (StrayPatch& patch : findStrayWeights(subject.model, subject.height))
        std::ranges::move(patch.vertices, back_inserter(byBone[patch.node]));
    Findings findings;
    for (auto& [node, sets] : byBone) {
        const Faulty faulty(std::move(sets));
        findings.push_back({.id = "stray-weight",
                            .message = fmt::format("'{}' pulls {}, far from it and unlike the vertices around them.",
                                                   subject.skeleton.label(node), faulty.describe(subject.model)),
                            .fix = "Remove that bone's weight from them.",
                            .bone = subject.skeleton.label(node),
                            .vertices = faulty.sets});
    }
    return findings;
}

Findings weightSum(const Subject& subject) {
    float worst = 1;
    const Faulty faulty(subject.model, [&](std::span<const Influence> influences) {
        const float sum = rigscope::weightSum(influences);
        if (sum <= 0) return false;
        if (std::abs(sum - 1) > std::abs(worst - 1)) worst = sum;
        return std::abs(sum - 1) > subject.thresholds.weightSumWarning;
    });
    if (faulty.count == 0) return {};
    const std::vector<EngineProfile>& profiles = subject.options.engines;
    const bool mayHarm =
        profiles.empty() || std::ranges::any_of(profiles, [&](const EngineProfile& engine) {
            return engines::behavioursOf(engine, subject.model).has(engines::Behaviour::keepsRawWeights);
        });
    return {{.id = "weight-sum",
             .severity = mayHarm && std::abs(worst - 1) > subject.thresholds.weightSumError ? Severity::error
                                                                                            : Severity::warning,
             .message = fmt::format("The weights of {} do not sum to 1; the furthest sum is {:.3f}. They are "
                                    "normalized here, but not in every engine.",
                                    faulty.describe(subject.model), worst),
             .fix = "Normalize all weights before exporting.",
             .vertices = faulty.sets}};
}

Findings tooManyInfluences(const Subject& subject) {
    std::map<int, std::vector<std::string>> enginesByLimit;
    for (const EngineProfile& engine : subject.options.engines)
        if (engine.maxInfluences) enginesByLimit[*engine.maxInfluences].push_back(engine.title);
    const bool isNote = subject.options.engines.empty();
    if (isNote) enginesByLimit[usualInfluenceLimit] = {"many engines"};
    Findings findings;
    for (const auto& entry : enginesByLimit) {
        const int limit = entry.first;
        const Faulty faulty(subject.model, [&](std::span<const Influence> influences) {
            return std::ranges::count_if(influences, [](const Influence& influence) { return influence.weight != 0; }) >
                   limit;
        });
        if (faulty.count == 0) continue;
        const Displacement largest = largestDisplacement(subject, faulty, limit);
        const bool shows = largest.distance > subject.thresholds.influenceError * subject.height;
        const Severity inEngine = shows ? Severity::error : Severity::warning;
        findings.push_back(
            {.id = "too-many-influences",
             .severity = isNote ? Severity::info : inEngine,
             .message = fmt::format("More than {} bones move {}, which is over the limit of {}. Dropping the weakest "
                                    "moves a vertex by up to {:.3g} m, {:.2f}% of the height.",
                                    limit, faulty.describe(subject.model), fmt::join(entry.second, " and "),
                                    largest.distance, 100 * largest.distance / subject.height),
             .fix = fmt::format("Limit the weights to {} for each vertex, and normalize them.", limit),
             .clip = largest.clip ? largest.clip->label() : "",
             .time = largest.clip ? std::optional(largest.time) : std::nullopt,
             .vertices = faulty.sets});
    }
    return findings;
}

} // namespace rigscope::checks
