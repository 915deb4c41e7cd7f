#pragma once

#include "engine/edit/clip_edits.h"
#include "engine/edit/in_place.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rename_bones.h"
#include "engine/edit/rename_clip.h"
#include "engine/edit/trim.h"

#include <algorithm>
#include <variant>

namespace rigscope {

/// An edit is plain data with a pure function, applyEdit. A recipe is edits in the order in which they are applied.
template <typename... Kinds>
struct Edit : std::variant<Kinds...> {
    using std::variant<Kinds...>::variant;

    bool isOff = false; ///< It is kept, but not applied.

    bool operator==(const Edit&) const = default;
};

/// Any order of edits is right. The kinds stand in the one in which none undoes another's work.
using ModelEdit =
    Edit<RenameBones, Repack, RemoveBones, Rescale, ApplyTransforms, FillWeights, ClearStrayWeights, NormalizeWeights,
         LimitInfluences, LiftSkinnedMeshes, SkinRigidMeshes, IsolateScales, MergeSkins, AddJoints, AddRoot,
         AddArmature, LimitJoints, RestToBind, OrderJoints, UniqueNames, KeyAllBones, SplitPrimitives>;
using ClipEdit =
    Edit<RenameClip, Trim, StartAtZero, TrimEnds, BestLoop, Reverse, ChangeSpeed, FixSignFlips, Mirror, Smooth,
         Reposition, CloseLoop, LockFeet, MoveRootMotion, BakeSprings, InPlace, Resample, PlainKeys, ReduceKeys>;
using ModelRecipe = std::vector<ModelEdit>;
using ClipRecipe = std::vector<ClipEdit>;

struct DerivedModel {
    ModelPtr model;                          ///< With nothing to apply, the source itself.
    std::vector<Error> skipped = {};         ///< The edits, or the parts of a rename, that could not be applied.
    std::vector<std::size_t> skippedAt = {}; ///< For each of those, its place in the recipe.
};

struct DerivedClip {
    Clip clip;
    std::map<std::size_t, Error> skipped = {}; ///< The edits that could not be applied, by their place in the recipe.
};

/// `model` must not be null. The result shares all geometry that the edits leave alone.
[[nodiscard]] DerivedModel applyRecipe(const ModelRecipe& recipe, ModelPtr model);
/// `clip` must fit the model. The result shares all curves that the edits leave alone.
[[nodiscard]] DerivedClip applyRecipe(const ClipRecipe& recipe, const Model& model, const Clip& clip);

/// Puts the edit where the order of the kinds has it, in place of one of its kind. Returns that place. Renames, and
/// edits of a clip's timing, keep the order in which they came, since each goes by what the ones before it left.
std::size_t addEdit(ModelRecipe& recipe, ModelEdit edit);
std::size_t addEdit(ClipRecipe& recipe, ClipEdit edit);

/// The recipe's first edit of that kind that is on, or null.
template <typename Kind, typename Recipe>
[[nodiscard]] auto* findEdit(Recipe& recipe) {
    const auto found = std::ranges::find_if(
        recipe, [](const auto& edit) { return std::holds_alternative<Kind>(edit) && !edit.isOff; });
    return found == recipe.end() ? nullptr : std::get_if<Kind>(&*found);
}

template <typename Kind, typename Recipe>
void removeEdits(Recipe& recipe) {
    std::erase_if(recipe, [](const auto& edit) { return std::holds_alternative<Kind>(edit); });
}

} // namespace rigscope
