#include "engine/rig/retarget/anatomy.h"

#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope::retargeting {
namespace {

/// Makes `node` move with `part`, through the bones between them if it already does.
void hangFrom(const Skeleton& skeleton, int part, int node, Anatomy& anatomy) {
    if (node == noNode) return;
    int above = skeleton.node(node).parent;
    while (above != noNode && !anatomy.isPart[above]) above = skeleton.node(above).parent;
    if (above != part) anatomy.anchors[node] = part;
}

void findTrunk(const Skeleton& skeleton, Anatomy& anatomy) {
    anatomy.spine = {anatomy.node(Role::hips)};
    int previous = anatomy.hips();
    const auto extend = [&](std::vector<int>* chain, int node) {
        anatomy.isPart[node] = true;
        anatomy.anchors[node] = previous;
        previous = node;
        if (chain) chain->push_back(node);
    };
    for (const Role role : {Role::spine, Role::chest, Role::upperChest, Role::neck, Role::head}) {
        const int node = anatomy.node(role);
        if (node == noNode) continue;
        for (const int between : nodesBetween(skeleton, previous, node)) {
            if (anatomy.isPart[between] || skeleton.node(between).hidden) continue;
            const bool carriesArms = std::ranges::any_of(std::array{0, 1}, [&](int side) {
                return anatomy.limbs[side].upper != noNode && isAbove(skeleton, between, anatomy.limbs[side].upper);
            });
            const bool isNeck = !anatomy.neck.empty() || (role >= Role::neck && !carriesArms);
            extend(isNeck ? &anatomy.neck : &anatomy.spine, between);
        }
        if (role == Role::head)
            extend(nullptr, node);
        else
            extend(role == Role::neck ? &anatomy.neck : &anatomy.spine, node);
    }
}

void hangLimbs(const Skeleton& skeleton, Anatomy& anatomy) {
    for (int index = 0; index < limbCount; ++index) {
        const LimbNodes& limb = anatomy.limbs[index];
        if (limb.upper == noNode) continue;
        const int side = index % 2;
        int base = index < firstLeg ? anatomy.chest() : anatomy.hips();
        if (index < firstLeg && anatomy.shoulder(side) != noNode) {
            hangFrom(skeleton, base, anatomy.shoulder(side), anatomy);
            base = anatomy.shoulder(side);
        }
        hangFrom(skeleton, base, limb.upper, anatomy);
        // Past any twist joints between them, which may roll without moving the next joint.
        if (limb.lower != noNode) anatomy.anchors[limb.lower] = limb.upper;
        if (limb.end != noNode) anatomy.anchors[limb.end] = limb.last();
        if (index >= firstLeg) {
            hangFrom(skeleton, limb.carrier(), anatomy.toes(side), anatomy);
            continue;
        }
        for (int finger = 0; finger < fingerCount; ++finger) {
            int previous = limb.carrier();
            for (const int joint : anatomy.finger(side, finger)) {
                hangFrom(skeleton, previous, joint, anatomy);
                previous = joint;
            }
        }
    }
}

/// Roles whose limb or head is missing have nothing to move with.
void dropOrphans(Humanoid& humanoid) {
    const auto dropWithout = [&](Role needed, Role first, int count) {
        if (humanoid.node(needed) != noNode) return;
        for (int i = 0; i < count; ++i) humanoid[roleAfter(first, i)] = {};
    };
    dropWithout(Role::head, Role::leftEye, 3);
    for (const Role leg : {Role::leftUpperLeg, Role::rightUpperLeg}) dropWithout(leg, leg, 4);
    for (const int side : {0, 1}) {
        const Role arm = side == 0 ? Role::leftUpperArm : Role::rightUpperArm;
        dropWithout(arm, roleAfter(arm, -1), 4);
        dropWithout(arm, fingerRole(side, 0, 0), 3 * fingerCount);
    }
}

} // namespace

Role fingerRole(int side, int finger, int joint) {
    return roleAfter(Role::leftThumbMetacarpal, (side * fingerCount + finger) * 3 + joint);
}

bool isAbove(const Skeleton& skeleton, int ancestor, int node) {
    return ancestor == noNode || (node != ancestor && carries(skeleton, ancestor, node));
}

std::vector<int> nodesBetween(const Skeleton& skeleton, int ancestor, int node) {
    std::vector<int> between;
    if (!isAbove(skeleton, ancestor, node)) return between;
    for (int above = skeleton.node(node).parent; above != ancestor; above = skeleton.node(above).parent)
        between.push_back(above);
    std::ranges::reverse(between);
    return between;
}

std::vector<int> Anatomy::finger(int side, int finger) const {
    std::vector<int> joints;
    for (int joint = 0; joint < 3; ++joint)
        if (const int found = node(fingerRole(side, finger, joint)); found != noNode) joints.push_back(found);
    return joints;
}

int Anatomy::partOf(int node) const {
    while (node != noNode && !isPart[node]) node = anchors[node];
    return node;
}

void Anatomy::sortByAnchors() {
    std::vector<std::vector<int>> anchored(anchors.size());
    for (int node = 0; node < std::ssize(anchors); ++node)
        if (anchors[node] != noNode) anchored[anchors[node]].push_back(node);
    order = {hips()};
    for (std::size_t next = 0; next < order.size(); ++next)
        for (const int node : anchored[order[next]]) order.push_back(node);
}

Result<Anatomy> anatomyOf(const Model& model, const Humanoid& humanoid) {
    const Skeleton& skeleton = model.skeleton;
    if (humanoid.node(Role::hips) == noNode) return failIn(model.file, "no bone has the role of the hips");
    if (humanoid.node(Role::leftUpperLeg) == noNode && humanoid.node(Role::rightUpperLeg) == noNode)
        return failIn(model.file, "no bone has the role of a leg");

    Anatomy anatomy{.humanoid = humanoid, .isPart = std::vector<bool>(skeleton.size())};
    dropOrphans(anatomy.humanoid);
    for (const Node& node : skeleton.nodes()) anatomy.anchors.push_back(node.parent);
    for (const RoleMatch& match : anatomy.humanoid.roles)
        if (match.node != noNode) anatomy.isPart[match.node] = true;
    constexpr std::array uppers = {Role::leftUpperArm, Role::rightUpperArm, Role::leftUpperLeg, Role::rightUpperLeg};
    for (int limb = 0; limb < limbCount; ++limb)
        anatomy.limbs[limb] = {anatomy.node(uppers[limb]), anatomy.node(roleAfter(uppers[limb], 1)),
                               anatomy.node(roleAfter(uppers[limb], 2))};

    findTrunk(skeleton, anatomy);
    anatomy.anchors[anatomy.hips()] = noNode;
    hangLimbs(skeleton, anatomy);
    for (const Role role : {Role::leftEye, Role::rightEye, Role::jaw})
        hangFrom(skeleton, anatomy.node(Role::head), anatomy.node(role), anatomy);
    anatomy.sortByAnchors();
    return anatomy;
}

} // namespace rigscope::retargeting
