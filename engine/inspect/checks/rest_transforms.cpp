#include "engine/core/text.h"
#include "engine/inspect/checks/checks.h"
#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope::checks {
namespace {

std::string scaleText(const glm::vec3& scale) {
    return fmt::format("({:.4g}, {:.4g}, {:.4g})", scale.x, scale.y, scale.z);
}

bool isFlat(const glm::vec3& scale) {
    return glm::any(glm::lessThan(glm::abs(scale), glm::vec3(1e-7F)));
}

/// Reports each joint, or node above one, whose own scale is faulty.
template <typename IsFaulty>
Findings scaleFindings(const Subject& subject, const char* id, std::string_view consequence, IsFaulty isFaulty) {
    const Skeleton& skeleton = subject.skeleton;
    const std::vector<bool> carriesJoint = withAncestors(skeleton, jointFlags(skeleton));
    Findings findings;
    for (int node = 0; node < skeleton.size(); ++node)
        if (const glm::vec3& scale = skeleton.node(node).rest.scale;
            carriesJoint[node] && !skeleton.node(node).hidden && isFaulty(scale))
            findings.push_back({.id = id,
                                .message = fmt::format("'{}' has the scale {}, {}.", skeleton.label(node),
                                                       scaleText(scale), consequence),
                                .fix = "Apply the scale before exporting.",
                                .bone = skeleton.label(node)});
    return findings;
}

} // namespace

Findings socketScale(const Subject& subject) {
    Findings findings;
    std::vector<glm::vec3> reported;
    std::vector<std::string> sockets = subject.options.requiredBones;
    std::ranges::copy(subject.options.attachedBones, back_inserter(sockets));
    for (const std::string& name : sockets) {
        std::optional<int> bone = subject.skeleton.find(name);
        for (const engines::Naming& naming : subject.namings)
            if (!bone) bone = naming.find(name);
        const glm::vec3 scale = bone ? decompose(subject.rest.model[*bone]).scale : glm::vec3(1);
        if (glm::all(glm::lessThanEqual(glm::abs(scale - 1.F), glm::vec3(subject.thresholds.socketScale)))) continue;
        // One scale on several sockets comes from one node above them all.
        if (std::ranges::any_of(reported, [&](const glm::vec3& other) {
                return glm::distance(other, scale) <= 1e-3F * glm::length(scale);
            }))
            continue;
        reported.push_back(scale);
        findings.push_back(
            {.id = "socket-scale",
             .message = fmt::format("'{}' has the world scale {}, and so will whatever is attached to it.", name,
                                    scaleText(scale)),
             .fix = "Apply the armature's scale before exporting.",
             .bone = name});
    }
    return findings;
}

Findings armatureScale(const Subject& subject) {
    for (const int root : rootJoints(subject.skeleton)) {
        const int parent = subject.skeleton.visibleParent(root);
        const float scale = parent == noNode ? 1 : std::cbrt(std::abs(glm::determinant(subject.rest.model[parent])));
        if (scale == 0 || std::abs(scale - 1) <= subject.thresholds.socketScale) continue;
        return {{.id = "armature-scale",
                 .severity = Severity::info,
                 .message = fmt::format(
                     "The bones under '{}' are scaled by {:.4g}, and so will be every prop and collider on them.",
                     subject.skeleton.label(parent), scale),
                 .fix = "Apply the armature's scale before exporting.",
                 .bone = subject.skeleton.label(parent)}};
    }
    return {};
}

Findings zeroScale(const Subject& subject) {
    Findings findings = scaleFindings(subject, "zero-scale",
                                      "so all that it moves collapses wherever a clip does not key its scale", isFlat);
    for (Finding& finding : findings) finding.fix = "Export the rig with a scale of 1, and hide the part with keys.";
    return findings;
}

Findings negativeScale(const Subject& subject) {
    return scaleFindings(subject, "negative-scale",
                         "which mirrors the joints from there down and can turn faces inside out",
                         [](const glm::vec3& scale) {
                             return std::min({scale.x, scale.y, scale.z}) < 0;
                         });
}

Findings nonUniformScale(const Subject& subject) {
    return scaleFindings(
        subject, "non-uniform-scale", "which shears the joints below it as they rotate; engines differ in how",
        [&](const glm::vec3& scale) {
            const auto [least, most] = std::minmax({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
            return !isFlat(scale) && most - least > subject.thresholds.nonUniformScale * most;
        });
}

Findings bindDiffersFromRest(const Subject& subject) {
    Pose bind;
    evaluateBindPose(subject.skeleton, bind);
    std::vector<int> differing;
    float furthest = 0;
    float widest = 0;
    for (int node = 0; node < subject.skeleton.size(); ++node) {
        if (!subject.skeleton.isJoint(node)) continue;
        const Transform atRest = decompose(subject.rest.model[node]);
        const Transform bound = decompose(bind.model[node]);
        const float distance = glm::distance(atRest.translation, bound.translation);
        const float degrees = degreesBetween(atRest.rotation, bound.rotation);
        if (distance <= subject.thresholds.bindDiffers * subject.height &&
            degrees <= subject.thresholds.restRotationWarning)
            continue;
        differing.push_back(node);
        furthest = std::max(furthest, distance);
        widest = std::max(widest, degrees);
    }
    if (differing.empty()) return {};
    return {{.id = "bind-differs-from-rest",
             .severity = Severity::info,
             .message = fmt::format("The rest pose differs from the bind pose in {}, by up to {:.3g} m and {:.1f} "
                                    "degrees. That is legal, but some engines rebuild one from the other.",
                                    counted(differing.size(), "joint"), furthest, widest),
             .fix = "Export with the armature in its rest position.",
             .bone = subject.skeleton.label(differing.front())}};
}

} // namespace rigscope::checks
