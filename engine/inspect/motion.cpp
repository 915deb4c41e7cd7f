#include "engine/inspect/motion.h"

#include "engine/core/name_suggestions.h"
#include "engine/model/bounds.h"
#include "engine/rig/contacts.h"

#include <algorithm>

namespace rigscope {
namespace {

/// The furthest that the foot gets along the ground from where it came down.
float slideWithin(const FootPath& path, const SampleSpan& span, const glm::vec3& groundStep) {
    float slide = 0;
    for (int step = span.first; step <= span.last; ++step) {
        const glm::vec3 off = path[step] - path[span.first] - groundStep * static_cast<float>(step - span.first);
        slide = std::max(slide, std::hypot(off.x, off.z));
    }
    return slide;
}

} // namespace

std::vector<int> findFeet(const Skeleton& skeleton) {
    std::map<std::string, std::vector<int>> byPart;
    for (int node = 0; node < skeleton.size(); ++node)
        if (skeleton.isJoint(node) || skeleton.skins().empty()) {
            std::string part = bodyPartOf(skeleton.node(node).name);
            part.erase(part.find_last_not_of("0123456789") + 1);
            byPart[part].push_back(node);
        }
    for (const char* part : {"toes", "foot"})
        if (!byPart[part].empty() && byPart[part].size() <= 8) return byPart[part];
    return {};
}

float restHeight(const Model& model) {
    const Pose rest = restPose(model.skeleton);
    const std::vector<bool> isBone = boneNodes(model);
    Bounds bones;
    for (int node = 0; node < model.skeleton.size(); ++node)
        if (isBone[node]) bones.add(originOf(rest.model[node]));
    if (bones.radius() > 0) return bones.size().y > 0.4F * bones.radius() ? bones.size().y : 2 * bones.radius();
    const float meshSize = 2 * poseBounds(model, rest).radius();
    return meshSize > 0 ? meshSize : 1;
}

bool isLooping(const Clip& clip) {
    if (clip.ownWrap()) return clip.ownWrap() == Wrap::loop;
    const std::vector<std::string> words = parseBoneName(clip.name()).words;
    const auto hasAny = [&](std::initializer_list<std::string_view> wanted) {
        return std::ranges::find_first_of(words, wanted) != words.end();
    };
    return hasAny({"loop", "cycle", "walkcycle", "runcycle"}) ||
           (hasAny({"idle", "walk", "walking", "run", "running", "jog", "jogging", "sprint"}) &&
            !hasAny({"to", "start", "stop", "end", "turn"}));
}

std::vector<SeamGap> measureLoopSeam(const Skeleton& skeleton, const Clip& clip) {
    Pose start;
    Pose end;
    evaluatePose(skeleton, &clip, 0, start);
    evaluatePose(skeleton, &clip, clip.duration(), end);
    const std::optional<int> carrier = detectTravelBone(skeleton, clip, 0);
    std::vector<SeamGap> gaps;
    for (int node = 0; node < skeleton.size(); ++node) {
        // An IK target is not seen, and under a travelling body it travels too.
        if (clip.channelsOf(node).empty() || (!skeleton.skins().empty() && !skeleton.isJoint(node))) continue;
        const Transform& from = start.local.transforms[node];
        const Transform& to = end.local.transforms[node];
        const int parent = skeleton.node(node).parent;
        const glm::vec3 offset =
            (parent == noNode ? glm::mat3(1) : glm::mat3(start.model[parent])) * (to.translation - from.translation);
        gaps.push_back({node, degreesBetween(from.rotation, to.rotation),
                        node == carrier ? std::abs(offset.y) : glm::length(offset)});
    }
    std::ranges::stable_sort(gaps, std::greater{}, &SeamGap::degrees);
    return gaps;
}

Footwork measureFootwork(const Skeleton& skeleton, const Clip& clip, float height, bool travels) {
    return measureFootwork(skeleton, clip, height, travels, findFeet(skeleton));
}

Footwork measureFootwork(const Skeleton& skeleton, const Clip& clip, float height, bool travels,
                         std::vector<int> feet) {
    Footwork footwork{std::move(feet)};
    if (clip.duration() <= 0 || height <= 0) return footwork;
    const int steps = static_cast<int>(std::clamp(std::round(clip.duration() * 60), 4.0, 36'000.0));
    const double interval = clip.duration() / steps;
    std::vector<FootPath> paths;
    for (const int foot : footwork.feet) {
        FootPath& path = paths.emplace_back();
        for (int step = 0; step <= steps; ++step)
            path.push_back(originOf(sampleModelTransform(skeleton, clip, step * interval, foot)));
        if (!isFinite(std::span(&path.front().x, 3 * path.size()))) return footwork;
    }
    ContactSettings settings{.interval = interval, .height = height};
    if (!travels) settings.groundVelocity = footwork.groundVelocity = estimateGroundVelocity(paths, settings);

    const glm::vec3 groundStep = settings.groundVelocity * static_cast<float>(interval);
    const std::vector<std::vector<SampleSpan>> spans = findContacts(paths, settings);
    for (std::size_t foot = 0; foot < paths.size(); ++foot)
        for (const SampleSpan& span : spans[foot])
            footwork.contacts.push_back({footwork.feet[foot], span.first * interval, span.last * interval,
                                         slideWithin(paths[foot], span, groundStep)});
    return footwork;
}

} // namespace rigscope
