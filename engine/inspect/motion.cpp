#include "engine/inspect/motion.h"

#include "engine/core/name_suggestions.h"
#include "engine/model/bounds.h"

#include <algorithm>

namespace rigscope {
namespace {

/// The ball of the foot stays planted while the heel lifts, so toes are preferred.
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

struct FootPath {
    std::vector<glm::vec3> points;
    std::vector<bool> planted;
};

FootPath traceFoot(const Skeleton& skeleton, const Clip& clip, int foot, int steps, float height) {
    FootPath path;
    for (int step = 0; step <= steps; ++step)
        path.points.push_back(originOf(sampleModelTransform(skeleton, clip, clip.duration() * step / steps, foot)));
    const float lowest = std::ranges::min_element(path.points, {}, [](const glm::vec3& point) { return point.y; })->y;
    for (const glm::vec3& point : path.points) path.planted.push_back(point.y < lowest + 0.012F * height);
    return path;
}

/// The median is not swayed by the moments of landing and leaving.
glm::vec3 usualStep(const std::vector<FootPath>& paths) {
    glm::vec3 step(0);
    for (const int axis : {0, 2}) {
        std::vector<float> moves;
        for (const FootPath& path : paths)
            for (std::size_t i = 1; i < path.points.size(); ++i)
                if (path.planted[i - 1] && path.planted[i])
                    moves.push_back(path.points[i][axis] - path.points[i - 1][axis]);
        std::ranges::sort(moves);
        if (!moves.empty()) step[axis] = moves[moves.size() / 2];
    }
    return step;
}

} // namespace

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
    Footwork footwork{findFeet(skeleton)};
    if (clip.duration() <= 0) return footwork;
    const int steps = static_cast<int>(std::clamp(std::round(clip.duration() * 60), 4.0, 36'000.0));
    const double interval = clip.duration() / steps;
    std::vector<FootPath> paths;
    paths.reserve(footwork.feet.size());
    for (const int foot : footwork.feet) paths.push_back(traceFoot(skeleton, clip, foot, steps, height));
    const glm::vec3 groundStep = travels ? glm::vec3(0) : usualStep(paths);
    footwork.groundVelocity = groundStep / static_cast<float>(interval);

    for (std::size_t foot = 0; foot < paths.size(); ++foot) {
        const FootPath& path = paths[foot];
        for (int first = 0; first <= steps; ++first) {
            if (!path.planted[first]) continue;
            FootContact contact{footwork.feet[foot], first * interval};
            int last = first;
            for (; last <= steps && path.planted[last]; ++last) {
                const glm::vec3 off =
                    path.points[last] - path.points[first] - groundStep * static_cast<float>(last - first);
                contact.slide = std::max(contact.slide, std::hypot(off.x, off.z));
                contact.end = last * interval;
            }
            if (contact.end > contact.start) footwork.contacts.push_back(contact);
            first = last;
        }
    }
    return footwork;
}

} // namespace rigscope
