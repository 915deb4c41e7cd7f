#pragma once

#include "engine/model/model.h"

#include <set>

/// The edits that reshape a model. Each carries the model's clips along, keeps its mesh instances in their order, and
/// repacks it. Unless its comment says otherwise, no clip then puts a vertex anywhere else. docs/editing.md has more.
namespace rigscope {

/// Only repacks: export then writes one plain GLB with one scene, float keys and vertices, indexed triangle lists, and
/// translation, rotation and scale for every node.
struct Repack {
    bool operator==(const Repack&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const Repack& edit, const Model& model);

/// Names nameless joints, and renames the later of two joints of one name, or a plain node that has a joint's.
struct UniqueNames {
    bool ignoresPunctuation = false; ///< Names that differ only in it count as one, as some engines strip it.
    int significantBytes = 0;        ///< So do names that agree this far. 0 for no limit.

    bool operator==(const UniqueNames&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const UniqueNames& edit, const Model& model);

/// Removes bones that move no vertex and carry nothing that does.
struct RemoveBones {
    bool ends = true;                ///< Those named like the tip of a bone.
    bool controls = true;            ///< Those named like an IK target, a pole or a control.
    std::set<std::string> keep = {}; ///< Bones that stay in any case.

    bool operator==(const RemoveBones&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const RemoveBones& edit, const Model& model);

/// Bakes every node's scale, and the transforms of still nodes above the joints, into the data. An uneven scale stays
/// on a node that has children, since no rig can do without it.
struct ApplyTransforms {
    bool operator==(const ApplyTransforms&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const ApplyTransforms& edit, const Model& model);

/// Resizes meshes, rig and clips about the origin, and applies the transforms too.
struct Rescale {
    float factor = 1; ///< Above 0.

    bool operator==(const Rescale&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const Rescale& edit, const Model& model);

/// Changes the skin: vertices that no bone moves get their neighbours' weights.
struct FillWeights {
    bool operator==(const FillWeights&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const FillWeights& edit, const Model& model);

/// Changes the skin: vertices lose the weight of a distant bone, and get their neighbours' if they have no other.
struct ClearStrayWeights {
    bool operator==(const ClearStrayWeights&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const ClearStrayWeights& edit, const Model& model);

/// Makes weights sum to 1, strongest first. Vertices with none go onto a neutral bone that follows the first joint.
struct NormalizeWeights {
    bool operator==(const NormalizeWeights&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const NormalizeWeights& edit, const Model& model);

/// Drops the influences that matter least to each vertex in the model's clips, and fits the remaining weights.
struct LimitInfluences {
    int most = 4; ///< At least 1.

    bool operator==(const LimitInfluences&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const LimitInfluences& edit, const Model& model);

/// Puts the nodes of skinned meshes at the top, with no transform, which glTF ignores there anyway.
struct LiftSkinnedMeshes {
    bool operator==(const LiftSkinnedMeshes&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const LiftSkinnedMeshes& edit, const Model& model);

/// Skins every mesh that has no weights to the node that moves it, and lifts all meshes.
struct SkinRigidMeshes {
    bool operator==(const SkinRigidMeshes&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const SkinRigidMeshes& edit, const Model& model);

/// Leaves no uneven scale on a node that has children: a new joint under each takes over its weights and its scale, and
/// the clips key all below it at every frame. Changes the skin by the shear, which no such rig can have.
struct IsolateScales {
    bool operator==(const IsolateScales&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const IsolateScales& edit, const Model& model);

/// One skin for all meshes. A joint that two skins bind differently gets a child for the second.
struct MergeSkins {
    bool operator==(const MergeSkins&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const MergeSkins& edit, const Model& model);

/// Makes joints of the plain nodes between joints, of animated ones above them, and of those named.
struct AddJoints {
    std::set<std::string> names = {};

    bool operator==(const AddJoints&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const AddJoints& edit, const Model& model);

/// Puts all bones under one root bone on the ground, unless they have one.
struct AddRoot {
    std::string name = "root";

    bool operator==(const AddRoot&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const AddRoot& edit, const Model& model);

/// Gives the joints a common parent that is no joint, unless they have one.
struct AddArmature {
    bool operator==(const AddArmature&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const AddArmature& edit, const Model& model);

/// Takes joints out of skins that have too many. They stay as plain nodes. Fails if the limit cannot be met.
struct LimitJoints {
    int most = 256;
    bool dropsWeighted = false; ///< Changes the skin: the joints that matter least give their weights to their parents.

    bool operator==(const LimitJoints&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const LimitJoints& edit, const Model& model);

/// Makes the rest pose and the bind pose one. The joints go to the bind pose, and clips key what they left at rest.
struct RestToBind {
    /// Instead, the meshes are bound anew in the rest pose. That pose stays, but bent joints deform a little otherwise.
    bool rebindsMeshes = false;

    bool operator==(const RestToBind&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const RestToBind& edit, const Model& model);

/// Lists each skin's joints parents first, and otherwise keeps their order.
struct OrderJoints {
    bool operator==(const OrderJoints&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const OrderJoints& edit, const Model& model);

/// Every clip keys, at rest, whatever another clip changes.
struct KeyAllBones {
    bool operator==(const KeyAllBones&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const KeyAllBones& edit, const Model& model);

struct SplitPrimitives {
    int mostVertices = 65'535; ///< At least 3.

    bool operator==(const SplitPrimitives&) const = default;
};
[[nodiscard]] Result<Model> applyEdit(const SplitPrimitives& edit, const Model& model);

} // namespace rigscope
