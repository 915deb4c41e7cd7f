#pragma once

#include "engine/rig/humanoid.h"
#include "engine/rig/roles/figure.h"

/// The steps of findHumanoid. Names or shape propose four limbs; the rest is checked and worked out from those.
namespace rigscope::roles {

enum class LimbKind : std::uint8_t { arm, leg };

/// `lower` and `end` may be noNode. If `upper` is, the limb is missing.
struct Limb {
    int upper = noNode;
    int lower = noNode;
    int end = noNode;
    bool named = false;

    [[nodiscard]] bool exists() const { return upper != noNode; }
    [[nodiscard]] int lastAboveEnd() const { return lower != noNode ? lower : upper; }
    [[nodiscard]] int last() const { return end != noNode ? end : lastAboveEnd(); }
};

/// Left and then right, once settleSides has run.
using LimbPair = std::array<Limb, 2>;

struct Body {
    LimbPair arms = {};
    LimbPair legs = {};
    bool sidesGuessed = false; ///< Little shows which way it faces.

    [[nodiscard]] LimbPair& limbs(LimbKind kind) { return kind == LimbKind::arm ? arms : legs; }
    [[nodiscard]] const LimbPair& limbs(LimbKind kind) const { return kind == LimbKind::arm ? arms : legs; }
    [[nodiscard]] int limbCount() const;
    [[nodiscard]] bool named() const;
};

/// One limb may be missing.
constexpr int fewestLimbs = 3;

// Measures, in body.cpp. Limbs must exist, and pairs must have at least one that does.

/// The ankle or wrist; where no joint marks it, an estimate.
[[nodiscard]] glm::vec3 tipOf(const Figure& figure, const Stance& stance, const Limb& limb);
[[nodiscard]] float lengthOf(const Figure& figure, const Limb& limb);
[[nodiscard]] float lengthOf(const Figure& figure, const LimbPair& pair);

/// The mean direction from the limbs' roots to their tips. It is shorter than 1 as far as they diverge.
[[nodiscard]] glm::vec3 directionOf(const Figure& figure, const Stance& stance, const LimbPair& pair);

/// The point midway between the pair's roots. With a limb missing, the other pair gives the body's middle.
[[nodiscard]] glm::vec3 centreOf(const Stance& stance, const Body& body, LimbKind kind);

/// From between the hip joints to between the shoulder joints.
[[nodiscard]] glm::vec3 trunkOf(const Stance& stance, const Body& body);

/// The cosine between the trunk and the legs: 1 standing or lying straight, 0 sitting or on all fours.
[[nodiscard]] float uprightness(const Figure& figure, const Stance& stance, const Body& body);

constexpr float uprightEnough = 0.5F;

/// The first stance in which it is upright, or else the first.
[[nodiscard]] const Stance& standingStance(const Figure& figure, const Body& body);

// The steps.

/// The limbs that the names give, with the sides that the names give. Any number may be missing.
[[nodiscard]] Body limbsByName(const Figure& figure);

/// Two branches of one bone that match in their lengths, or a branch with no match and noNode.
using Branches = std::array<int, 2>;

/// The largest few, largest first.
[[nodiscard]] std::vector<Branches> findBranches(const Figure& figure);

struct LimbFit {
    Limb limb = {};
    float flaws = 0; ///< 0 for usual proportions.
};

/// The joints of a branch that best divide it into a limb. `twin` may be noNode.
[[nodiscard]] LimbFit fitLimb(const Figure& figure, LimbKind kind, int branch, int twin);

/// The branches that look most like a body's limbs, with their sides in any order. No limbs if none do.
[[nodiscard]] Body limbsByShape(const Figure& figure);

/// Adds the elbows, knees, hands and feet that the limbs lack and the shape shows.
void completeLimbs(const Figure& figure, Body& body);

/// The error says what makes it an animal.
[[nodiscard]] Result<> checkPosture(const Figure& figure, const Body& body);

/// Puts the character's own left limbs first.
void settleSides(const Figure& figure, Body& body);

/// These fill in roles, in this order. None gives a second role to a bone.
void assignLimbs(const Figure& figure, const Body& body, Humanoid& humanoid);
void assignTrunk(const Figure& figure, const Body& body, Humanoid& humanoid);
void assignExtremities(const Figure& figure, const Body& body, Humanoid& humanoid);
void assignFingers(const Figure& figure, const Stance& stance, const Limb& arm, Role thumbMetacarpal,
                   Humanoid& humanoid);

namespace confidence {
constexpr float named = 0.95F;  ///< Name and shape agree.
constexpr float placed = 0.8F;  ///< It lies between bones that are known, or its name has the wrong side.
constexpr float shaped = 0.65F; ///< By shape alone.
constexpr float guessed = 0.4F;
} // namespace confidence

/// Does nothing if `match` has no node, or one that has a role already.
void assign(Humanoid& humanoid, Role role, RoleMatch match);

} // namespace rigscope::roles
