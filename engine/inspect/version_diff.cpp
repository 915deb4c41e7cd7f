#include "engine/inspect/version_diff.h"

#include "engine/anim/name_matching.h"
#include "engine/core/text.h"
#include "engine/inspect/motion.h"
#include "engine/inspect/versions/steps.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {
namespace {

void pairVersionNodes(const Model& older, const Model& newer, VersionDiff& diff) {
    std::vector<bool> isGone = boneNodes(older);
    const std::vector<bool> isBone = boneNodes(newer);
    const std::vector<NodeMatch> matches = matchNames(older.skeleton, newer.skeleton);
    for (int node = 0; node < newer.skeleton.size(); ++node) {
        int was = matches[node].node;
        // Names that are empty or shared say nothing, but in an unchanged tree the place does.
        if (was == noNode && older.skeleton.layout() == newer.skeleton.layout()) was = node;
        diff.olderNodes.push_back(was);
        if (was != noNode)
            isGone[was] = false;
        else if (isBone[node])
            diff.added.bones.push_back(newer.skeleton.label(node));
    }
    for (int node = 0; node < older.skeleton.size(); ++node)
        if (isGone[node]) diff.removed.bones.push_back(older.skeleton.label(node));
}

void diffRestingBones(const Model& older, const Model& newer, VersionDiff& diff) {
    const Pose oldRest = restPose(older.skeleton);
    const Pose newRest = restPose(newer.skeleton);
    const std::vector<bool> isBone = boneNodes(newer);
    const float height = restHeight(newer);
    // From the parent and in its axes, but in metres, so that another unit is no change.
    const auto offsetOf = [](const Skeleton& skeleton, const Pose& rest, int node) {
        const Node& entry = skeleton.node(node);
        return entry.rest.translation *
               (entry.parent == noNode ? glm::vec3(1) : decompose(rest.model[entry.parent]).scale);
    };
    for (int node = 0; node < newer.skeleton.size(); ++node) {
        const int was = diff.olderNodes[node];
        if (was == noNode || !isBone[node]) continue;
        const Transform& before = older.skeleton.node(was).rest;
        const Transform& now = newer.skeleton.node(node).rest;
        const int parent = newer.skeleton.visibleParent(node);
        const BoneChange change{
            node, degreesBetween(before.rotation, now.rotation),
            glm::distance(offsetOf(older.skeleton, oldRest, was), offsetOf(newer.skeleton, newRest, node)),
            glm::distance(before.scale, now.scale) > 10 * versions::roundingShare * glm::length(now.scale),
            parent != noNode && isBone[parent] && diff.olderNodes[parent] != older.skeleton.visibleParent(was)};
        if (glm::radians(change.degrees) > 10 * versions::roundingShare ||
            change.distance > versions::roundingShare * height || change.isScaled || change.isReparented)
            diff.bones.push_back(change);
    }
    std::ranges::stable_sort(diff.bones, std::greater{}, [height](const BoneChange& change) {
        return glm::radians(change.degrees) + 4 * change.distance / height;
    });
}

void noteLoneParts(const LoneParts& parts, std::string_view version, std::vector<std::string>& leftOut) {
    for (const auto& [names, noun] :
         {std::pair(&parts.bones, "Bones"), {&parts.meshes, "Meshes"}, {&parts.clips, "Clips"}})
        if (!names->empty())
            leftOut.push_back(fmt::format("{} that only the {} version has are not compared: {}.", noun, version,
                                          quotedList(*names)));
}

} // namespace

std::vector<int> versions::pairByName(std::span<const std::string> older, std::span<const std::string> newer,
                                      std::vector<std::string>& removed, std::vector<std::string>& added) {
    std::multimap<std::string_view, int> unpaired;
    for (int index = 0; index < std::ssize(older); ++index) unpaired.emplace(older[index], index);
    std::vector<int> partners;
    for (const std::string& name : newer) {
        const auto first = unpaired.lower_bound(name);
        const bool isPaired = first != unpaired.end() && first->first == name;
        partners.push_back(isPaired ? unpaired.extract(first).mapped() : -1);
        if (!isPaired) added.push_back(name);
    }
    for (const auto& [name, index] : unpaired) removed.emplace_back(name);
    return partners;
}

VersionDiff diffVersions(const Version& older, const Version& newer, const Progress& progress) {
    VersionDiff diff;
    pairVersionNodes(older.model, newer.model, diff);
    diffRestingBones(older.model, newer.model, diff);
    versions::diffMeshes(older.model, newer.model, diff, progress);
    versions::diffMotion(older, newer, diff, progress);
    noteLoneParts(diff.added, "newer", diff.leftOut);
    noteLoneParts(diff.removed, "older", diff.leftOut);
    return diff;
}

VertexValues distancesInPose(const VersionDiff& diff, const Model& older, const Pose& olderPose, const Model& newer,
                             const Pose& newerPose) {
    VertexValues distances = diff.restDistances;
    std::vector<glm::vec3> before;
    std::vector<glm::vec3> now;
    forEachPrimitive(newer, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (diff.olderInstances[id.instance] < 0) return;
        const MeshInstance& was = older.instances[diff.olderInstances[id.instance]];
        deformPositions(older, was, older.meshOf(was).primitives[id.primitive], olderPose, before);
        deformPositions(newer, instance, primitive, newerPose, now);
        std::ranges::transform(before, now, distances[id.instance][id.primitive].begin(),
                               [](const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b); });
    });
    return distances;
}

} // namespace rigscope
