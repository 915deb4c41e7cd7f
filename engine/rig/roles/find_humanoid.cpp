#include "engine/model/hierarchy.h"
#include "engine/rig/roles/body.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace rigscope::roles {
namespace {

bool limbsOverlap(const Figure& figure, const Body& body) {
    const std::array limbs = {body.arms[0], body.arms[1], body.legs[0], body.legs[1]};
    for (const Limb& limb : limbs)
        for (const Limb& other : limbs)
            if (&limb != &other && figure.holds(limb.upper, other.upper)) return true;
    return false;
}

/// Whether the shape takes for limbs of that kind what the names take for the other.
bool exchangesKinds(const Figure& figure, const Body& named, const Body& shaped, LimbKind kind) {
    return std::ranges::any_of(shaped.limbs(kind), [&](const Limb& limb) {
        return std::ranges::any_of(kind == LimbKind::arm ? named.legs : named.arms, [&](const Limb& other) {
            return figure.holds(other.upper, limb.upper) || figure.holds(limb.upper, other.upper);
        });
    });
}

/// Whether limbs that were found by name are arranged as their names say.
bool namesFitShape(const Figure& figure, const Body& body) {
    if (body.limbCount() < fewestLimbs || limbsOverlap(figure, body)) return false;
    if (uprightness(figure, figure.stances()[0], body) > uprightEnough) return true;
    const Body shaped = limbsByShape(figure);
    return !exchangesKinds(figure, body, shaped, LimbKind::leg) || !checkPosture(figure, shaped);
}

/// Takes a limb that has lost its name from the shape, where that agrees on its twin.
void addUnnamedLimb(const Figure& figure, Body& body) {
    const Body shaped = limbsByShape(figure);
    for (const LimbKind kind : {LimbKind::arm, LimbKind::leg})
        for (const int side : {0, 1})
            for (const int twin : {0, 1}) {
                LimbPair& pair = body.limbs(kind);
                if (!pair[side].exists() && pair[1 - side].upper == shaped.limbs(kind)[twin].upper)
                    pair[side] = shaped.limbs(kind)[1 - twin];
            }
}

Result<Body> findBody(const Figure& figure) {
    if (std::ranges::count_if(std::views::iota(0, figure.size()), [&](int node) { return figure[node].usable; }) <=
        fewestLimbs)
        return fail("it has too few bones for a body with arms and legs");
    if (figure.stances().empty()) return fail("its bones have no length");
    Body body = limbsByName(figure);
    if (!namesFitShape(figure, body)) {
        const Body named = std::exchange(body, limbsByShape(figure));
        const bool hasArms = std::ranges::all_of(named.arms, &Limb::exists);
        const bool hasLegs = std::ranges::all_of(named.legs, &Limb::exists);
        const bool halfNamed = named.limbCount() == 2 && (hasArms || hasLegs);
        if (halfNamed && (body.limbCount() < fewestLimbs ||
                          exchangesKinds(figure, named, body, hasArms ? LimbKind::leg : LimbKind::arm)))
            return fail("it has {}", hasArms ? "arms, but no legs" : "legs, but no arms");
        if (body.limbCount() < fewestLimbs)
            return fail("neither its bones' names nor their shape show two arms and two legs");
    } else if (body.limbCount() == fewestLimbs) {
        addUnnamedLimb(figure, body);
    }
    completeLimbs(figure, body);
    if (const Result<> upright = checkPosture(figure, body); !upright) return errorOf(upright);
    settleSides(figure, body);
    return body;
}

/// Whether the meshes are only props beside a skeleton that has none of its own.
bool limbsAreBare(const Figure& figure) {
    if (!figure.hasMesh() || figure.stances().empty()) return figure.hasMesh();
    const Body body = limbsByName(figure);
    return body.limbCount() >= fewestLimbs && std::ranges::none_of(body.legs, [&](const Limb& leg) {
               return leg.exists() && figure[leg.upper].carriesSkin;
           });
}

Result<Humanoid> detect(const Model& model) {
    Figure figure(model, Figure::Meshes::weigh);
    if (limbsAreBare(figure)) figure = Figure(model, Figure::Meshes::ignore);
    const Result<Body> body = findBody(figure);
    if (!body) return errorOf(body);
    Humanoid humanoid;
    assignLimbs(figure, *body, humanoid);
    assignTrunk(figure, *body, humanoid);
    if (humanoid.node(Role::hips) == noNode) return fail("no bone joins its legs to its spine");
    assignExtremities(figure, *body, humanoid);
    return humanoid;
}

/// Gives the role to that node, which loses any other.
void impose(Humanoid& humanoid, Role role, int node, const char* reason) {
    for (RoleMatch& match : humanoid.roles)
        if (match.node == node) match = {};
    humanoid[role] = node == noNode ? RoleMatch{} : RoleMatch{node, 1, reason};
}

/// A VRM's table, as far as it makes sense. Where it lacks a bone that VRM requires, detection supplies the rest.
Result<Humanoid> fromTableOrDetected(const Model& model) {
    Humanoid table;
    for (int index = 0; index < roleCount; ++index) {
        const auto role = static_cast<Role>(index);
        const auto entry = model.humanoidTable.find(std::string(toString(role)));
        if (entry != model.humanoidTable.end() && model.skeleton.contains(entry->second))
            assign(table, role, {entry->second, 1, "the file's VRM table says so"});
    }
    if (std::ranges::all_of(mainRoles, [&](Role role) { return table.node(role) != noNode; })) return table;
    const Result<Humanoid> detected = detect(model);
    if (!detected) return table.node(Role::hips) != noNode ? table : detected;
    for (int index = 0; index < roleCount; ++index)
        if (table.roles[index].node == noNode) assign(table, static_cast<Role>(index), detected->roles[index]);
    return table;
}

} // namespace
} // namespace rigscope::roles

namespace rigscope {

Result<Humanoid> findHumanoid(const Model& model, const RoleMap& byHand) {
    const Result<Humanoid> found = roles::fromTableOrDetected(model);
    Humanoid humanoid = found.value_or(Humanoid{});
    for (const auto& [name, bone] : byHand) {
        const std::optional<Role> role = roleNamed(name);
        if (!role) return failIn(model.file, "the bone map has '{}', which is no humanoid role", name);
        const std::optional<int> node = bone.empty() ? noNode : findLabelled(model.skeleton, bone);
        if (!node) return failIn(model.file, "it has no bone '{}', which the bone map gives for {}", bone, name);
        roles::impose(humanoid, *role, *node, "it was chosen by hand");
    }
    const auto has = [&](Role role) { return humanoid.node(role) != noNode; };
    const bool hasLimb = std::ranges::any_of(
        std::array{Role::leftUpperArm, Role::rightUpperArm, Role::leftUpperLeg, Role::rightUpperLeg}, has);
    if (has(Role::hips) && hasLimb) return humanoid;
    if (!found) return failIn(model.file, "it is not a humanoid: {}", found.error().cause);
    return failIn(model.file, "a humanoid needs hips and at least one limb, and its bone map leaves it without");
}

} // namespace rigscope
