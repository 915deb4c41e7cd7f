#include "widgets/document/edit_study.h"

#include "engine/edit/edit_info.h"
#include "engine/workspace/workspace_edits.h"
#include "widgets/assign.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

/// Empty if the edit is off, and so has no effect.
std::optional<EditStudy::Effect> effectOf(const EditPlace& place, const Scene& scene, const Progress& progress) {
    Workspace without = scene.workspace;
    place.switchTo(false, without);
    if (without == scene.workspace) return {};
    EditStudy::Effect effect{.before = scene.with(without)};
    const Character& before = *effect.before.character;
    effect.distance = distanceBetween(before, *scene.character, place.clip);
    if (!place.clip) {
        effect.title = qs(titleOf(scene.character->modelRecipe[place.step]));
        return effect;
    }
    const ClipEdit& edit = recipeOf(scene.workspace, *place.clip)[place.step];
    effect.title = qs(titleOf(edit));
    if (const Clip* clip = before.clips.at(before.find(*place.clip).value_or(-1));
        clip && std::holds_alternative<ReduceKeys>(edit))
        effect.reductions = tryReductions(*before.model, *clip, std::get<ReduceKeys>(edit).packs, progress);
    return effect;
}

} // namespace

bool EditPlace::existsIn(const Workspace& workspace) const {
    return step < (clip ? recipeOf(workspace, *clip).size() : recipeOf(workspace, workspace.character).size());
}

void EditPlace::switchTo(bool isOn, Workspace& workspace) const {
    if (!existsIn(workspace)) return;
    if (clip)
        changeRecipe(workspace, *clip, [&](ClipRecipe& recipe) { recipe[step].isOff = !isOn; });
    else
        switchModelEdit(workspace, step, isOn);
}

void EditPlace::removeFrom(Workspace& workspace) const {
    if (!existsIn(workspace)) return;
    switchTo(false, workspace);
    const auto erase = [this](auto& recipe) { recipe.erase(recipe.begin() + static_cast<std::ptrdiff_t>(step)); };
    clip ? changeRecipe(workspace, *clip, erase) : changeRecipe(workspace, erase);
}

EditStudy::EditStudy(const Document& document, const Playback& playback, Notices& notices)
    : document_(document), task_(notices) {
    connect(&document, &Document::derived, this, [this](const CharacterChange& /*change*/, const Character& before) {
        if (!chosen_ || before.authoredModel != document_.character().authoredModel) effect_.reset();
        if (chosen_ && !chosen_->existsIn(document_.workspace())) chosen_.reset();
        study();
    });
    connect(&document, &Document::opened, this, [this] { choose({}); });
    connect(&playback, &Playback::clipChanged, this, [this, &playback] {
        if (chosen_ && chosen_->clip && chosen_->clip != playback.clipRef()) choose({});
    });
}

void EditStudy::choose(const std::optional<EditPlace>& place) {
    if (!assignChanges(chosen_, place)) return;
    effect_.reset();
    study();
}

void EditStudy::pin(Effect effect) {
    task_.cancel();
    chosen_.reset();
    effect_ = std::move(effect);
    emit changed();
}

void EditStudy::study() {
    if (chosen_) {
        task_.start("Measuring the edit",
                    [this, place = *chosen_, scene = document_.scene()](const Progress& progress) {
                        return [this, effect = effectOf(place, scene, progress)] {
                            effect_ = effect;
                            emit changed();
                        };
                    });
    } else {
        task_.cancel();
        effect_.reset();
    }
    emit changed();
}

} // namespace rigscope
