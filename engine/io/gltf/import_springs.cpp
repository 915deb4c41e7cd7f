#include "engine/anim/pose.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/model/hierarchy.h"

namespace rigscope::gltf {
namespace {

class SpringReader {
public:
    explicit SpringReader(Import& state)
        : state_(state), skeleton_(state.model.skeleton), avatar_(state.model.avatar) {}

    void read(const Json& json) {
        for (const Json& collider : listIn(json, "colliders")) {
            const Json& capsule = member(member(collider, "shape"), "capsule");
            const Json& shape = capsule.is_object() ? capsule : member(member(collider, "shape"), "sphere");
            const glm::vec3 offset = vectorOr(member(shape, "offset"), glm::vec3(0));
            avatar_.colliders.push_back({state_.nodeAt(member(collider, "node")), offset,
                                         vectorOr(member(shape, "tail"), offset),
                                         numberOr(member(shape, "radius"), 0)});
        }
        for (const Json& group : listIn(json, "colliderGroups")) {
            groups_.emplace_back();
            for (const Json& listed : listIn(group, "colliders"))
                if (const std::optional<int> index = indexUnder(listed, avatar_.colliders.size()))
                    groups_.back().push_back(*index);
        }
        for (const Json& spring : listIn(json, "springs")) {
            addColliderSet(spring);
            const Json& joints = listIn(spring, "joints");
            for (std::size_t index = 0; index + 1 < joints.size(); ++index) {
                const int head = state_.nodeAt(member(joints[index], "node"));
                const int tail = state_.nodeAt(member(joints[index + 1], "node"));
                if (head != noNode && tail != noNode && carries(skeleton_, head, tail))
                    addJoint(head, originOf(rest_.model[tail]), joints[index], spring, "stiffness");
            }
        }
    }

    /// VRM 0.x lists only the tops of its chains, and its colliders are in Unity's mirrored space.
    void readOld(const Json& json) {
        for (const Json& group : listIn(json, "colliderGroups")) {
            groups_.emplace_back();
            for (const Json& collider : listIn(group, "colliders")) {
                const glm::vec3 offset = vectorOr(member(collider, "offset"), glm::vec3(0)) * glm::vec3(1, 1, -1);
                groups_.back().push_back(static_cast<int>(avatar_.colliders.size()));
                avatar_.colliders.push_back(
                    {state_.nodeAt(member(group, "node")), offset, offset, numberOr(member(collider, "radius"), 0)});
            }
        }
        const std::vector<std::vector<int>> children = childrenOf(skeleton_.nodes());
        for (const Json& group : listIn(json, "boneGroups")) {
            addColliderSet(group);
            std::vector<int> open;
            for (const Json& top : listIn(group, "bones")) open.push_back(state_.nodeAt(top));
            while (!open.empty()) {
                const int node = open.back();
                open.pop_back();
                if (node == noNode || taken_.contains(node)) continue;
                open.insert(open.end(), children[node].begin(), children[node].end());
                addJoint(node, children[node].empty() ? tailOfLeaf(node) : originOf(rest_.model[children[node][0]]),
                         group, group, "stiffiness");
            }
        }
    }

private:
    [[nodiscard]] glm::vec3 tailOfLeaf(int node) const {
        constexpr float length = 0.07F;
        const int parent = skeleton_.node(node).parent;
        const glm::vec3 head = originOf(rest_.model[node]);
        return head + length * glm::normalize(head - (parent == noNode ? head : originOf(rest_.model[parent])));
    }

    void addColliderSet(const Json& spring) {
        std::set<int> colliders;
        for (const Json& listed : listIn(spring, "colliderGroups"))
            if (const std::optional<int> group = indexUnder(listed, groups_.size()))
                colliders.insert(groups_[*group].begin(), groups_[*group].end());
        avatar_.colliderSets.emplace_back(colliders.begin(), colliders.end());
    }

    void addJoint(int node, const glm::vec3& tailInModel, const Json& settings, const Json& spring,
                  const char* stiffnessKey) {
        const glm::vec3 tail = transformPoint(glm::inverse(rest_.model[node]), tailInModel);
        if (!taken_.insert(node).second || !std::isnormal(glm::length(tail))) return;
        avatar_.springs.push_back(
            {node, tail, numberOr(member(settings, "hitRadius"), 0), numberOr(member(settings, stiffnessKey), 1),
             vectorOr(member(settings, "gravityDir"), glm::vec3(0, -1, 0)) *
                 numberOr(member(settings, "gravityPower"), 0),
             std::clamp(numberOr(member(settings, "dragForce"), 0.5F), 0.F, 1.F),
             state_.nodeAt(member(spring, "center")), static_cast<int>(avatar_.colliderSets.size()) - 1});
    }

    const Import& state_;
    const Skeleton& skeleton_;
    Avatar& avatar_;
    Pose rest_ = restPose(skeleton_);
    std::vector<std::vector<int>> groups_;
    std::set<int> taken_;
};

} // namespace

void importSprings(Import& state) {
    const Json& json = state.document.json;
    if (const Json& springs = extensionIn(json, "VRMC_springBone"); springs.is_object())
        SpringReader(state).read(springs);
    else if (const Json& old = member(extensionIn(json, "VRM"), "secondaryAnimation"); old.is_object())
        SpringReader(state).readOld(old);
}

} // namespace rigscope::gltf
