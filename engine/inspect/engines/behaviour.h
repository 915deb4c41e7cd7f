#pragma once

#include "engine/inspect/engine_profile.h"
#include "engine/model/model.h"

/// Models of what game engines do with a character. docs/engines.md describes each behaviour.
namespace rigscope::engines {

/// One way in which an engine departs from the file.
enum class Behaviour : std::uint8_t {
    // Loading
    needsSkin,
    needsRootParent,
    needsScene,
    needsSingleFbxRoot,
    needsUniqueBones,
    needsEveryTarget,
    wantsPlainRoot,
    // Binding another file's clips
    bindsByName,
    bindsByPath,
    bindsByIndex,
    bindsModelSpace,
    bindsBonesBySkeleton,
    fallsBackToLastName,
    takesFirstNamesake,
    bindsMorphsByIndex,
    keepsFileUnits,
    // Keys
    dropsMorphs,
    dropsNodeChannels,
    dropsIntegerKeys,
    dropsPointerChannels,
    oneInterpolation,
    unscaledTangents,
    flatQuaternionTangents,
    slerpsCubicRotations,
    restartsAfterLastKey,
    skipsLastStep,
    bakesCurves,
    bakesPoses,
    lerpsRotations,
    lerpsNearRotations,
    // Hierarchy
    ignoresJointMatrices,
    ignoresParentMatrices,
    ignoresSkinnedNodes,
    losesOutsideJoints,
    freezesOutsideJoints,
    losesShear,
    splitsEachJoint,
    cutsAtPlainNodes,
    placesFirstRootOnly,
    parentsFirst,
    // Meshes
    keepsLastWeightSet,
    keepsFirstWeightSets,
    keepsStrongestWeights,
    byteJointIndices,
    keepsRawWeights,
    fillsFirstWeight,
    losesUnweighted,
    drawsTriangleListsOnly,
    rawIntegerPositions,
    shortIndices,
    drawsAllScenes,
    drawsLooseNodes,
    // Skins
    bindsAtRest,
    bindsAtRestByDefault,
    firstSkinOnly,
    findsJointsByName,
    sharesLikeNamedSkins,
    bakesMeshTransform,
    carriesDirectChildrenOnly,
};

struct BehaviourInfo {
    Behaviour behaviour;
    std::string_view name;    ///< In a profile's `behaviours`. Empty if another field switches it on.
    std::string_view finding; ///< The id under which its harm is reported.
    std::string_view what;    ///< Follows the engine's title in a sentence.
    std::string_view fix;     ///< "{}" stands for the limit on influences.
    bool isGltfOnly = false;
};

[[nodiscard]] std::span<const BehaviourInfo> allBehaviours();
[[nodiscard]] const BehaviourInfo& infoOf(Behaviour behaviour);

class Behaviours {
public:
    Behaviours() = default;
    Behaviours(std::initializer_list<Behaviour> list) {
        for (const Behaviour behaviour : list) add(behaviour);
    }

    [[nodiscard]] bool has(Behaviour behaviour) const { return (bits_ & bitOf(behaviour)) != 0; }
    [[nodiscard]] bool empty() const { return bits_ == 0; }
    void add(Behaviour behaviour) { bits_ |= bitOf(behaviour); }
    void add(Behaviours others) { bits_ |= others.bits_; }

    [[nodiscard]] Behaviours without(Behaviours others) const { return Behaviours(bits_ & ~others.bits_); }
    [[nodiscard]] Behaviours within(Behaviours others) const { return Behaviours(bits_ & others.bits_); }
    [[nodiscard]] std::vector<Behaviour> list() const;

    auto operator<=>(const Behaviours&) const = default;

private:
    explicit Behaviours(std::uint64_t bits) : bits_(bits) {}
    static std::uint64_t bitOf(Behaviour behaviour) { return std::uint64_t{1} << static_cast<int>(behaviour); }

    std::uint64_t bits_ = 0;
};

/// Those that the profile names or implies, and that hold for the file's format.
[[nodiscard]] Behaviours behavioursOf(const EngineProfile& engine, const Model& file);

/// For each node, whether the engine takes it for a joint.
[[nodiscard]] std::vector<bool> jointsKnownTo(const EngineProfile& engine, const Model& file);

} // namespace rigscope::engines
