#include "engine/edit/recipe.h"

#include <cassert>
#include <ranges>

namespace rigscope {
namespace {

/// Inserts by the order of the kinds, but not before `first`.
template <typename Recipe>
std::size_t insertInOrder(Recipe& recipe, typename Recipe::iterator first, typename Recipe::value_type edit) {
    auto place = std::ranges::find(first, recipe.end(), edit.index(), &Recipe::value_type::index);
    if (place != recipe.end())
        *place = std::move(edit);
    else
        place = recipe.insert(
            std::find_if(first, recipe.end(), [&](const auto& old) { return old.index() > edit.index(); }), edit);
    return place - recipe.begin();
}

} // namespace

DerivedModel applyRecipe(const ModelRecipe& recipe, ModelPtr model) {
    assert(model);
    DerivedModel derived{std::move(model)};
    for (std::size_t step = 0; step < recipe.size(); ++step) {
        if (recipe[step].isOff) continue;
        Result<Model> edited = std::visit(
            [&]<typename Kind>(const Kind& edit) -> Result<Model> {
                if constexpr (std::is_same_v<Kind, RenameBones>)
                    return applyEdit(edit, *derived.model, derived.skipped);
                else
                    return applyEdit(edit, *derived.model);
            },
            recipe[step]);
        if (edited)
            derived.model = std::make_shared<const Model>(std::move(*edited));
        else
            derived.skipped.push_back(edited.error());
        derived.skippedAt.resize(derived.skipped.size(), step);
    }
    return derived;
}

DerivedClip applyRecipe(const ClipRecipe& recipe, const Model& model, const Clip& clip) {
    assert(clip.fits(model.skeleton));
    DerivedClip derived{clip};
    for (std::size_t step = 0; step < recipe.size(); ++step) {
        if (recipe[step].isOff) continue;
        Result<Clip> edited =
            std::visit([&](const auto& kind) { return applyEdit(kind, model, derived.clip); }, recipe[step]);
        if (edited)
            derived.clip = std::move(*edited);
        else
            derived.skipped.emplace(step, edited.error());
    }
    return derived;
}

std::size_t addEdit(ModelRecipe& recipe, ModelEdit edit) {
    const auto isRename = [](const ModelEdit& one) { return std::holds_alternative<RenameBones>(one); };
    const auto first =
        isRename(edit) ? recipe.end() : std::ranges::find_if(std::views::reverse(recipe), isRename).base();
    return insertInOrder(recipe, first, std::move(edit));
}

std::size_t addEdit(ClipRecipe& recipe, ClipEdit edit) {
    const auto changesTiming = [](const ClipEdit& one) {
        return one.index() >= ClipEdit(Trim()).index() && one.index() <= ClipEdit(ChangeSpeed()).index();
    };
    const bool isThere =
        !std::holds_alternative<Trim>(edit) && std::ranges::count(recipe, edit.index(), &ClipEdit::index) > 0;
    const auto first = isThere || !changesTiming(edit)
                           ? recipe.begin()
                           : std::ranges::find_if(std::views::reverse(recipe), changesTiming).base();
    return insertInOrder(recipe, first, std::move(edit));
}

} // namespace rigscope
