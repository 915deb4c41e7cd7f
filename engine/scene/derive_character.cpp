#include "engine/core/parallel.h"
#include "engine/edit/body.h"
#include "engine/edit/range_of_motion.h"
#include "engine/scene/baked_blend.h"
#include "engine/scene/character.h"
#include "engine/scene/reshaping.h"
#include "engine/workspace/workspace_edits.h"

#include <algorithm>
#include <unordered_map>

namespace rigscope {
namespace {

/// What "in place" for all clips does to each.
std::optional<InPlace> pinning(const Workspace& workspace) {
    if (workspace.motion.rootMode != RootMode::inPlace) return {};
    return InPlace{.sway = 0, .leastDistance = workspace.thresholds.rootMotion};
}

/// Whether clip files bind to both alike.
bool hasSameNames(const Character* earlier, const Character& character, int skin) {
    const auto renames = [](const Character& of) {
        ModelRecipe recipe = renamesOnly(of.modelRecipe);
        std::erase_if(recipe, [](const ModelEdit& edit) { return edit.isOff; });
        return recipe;
    };
    return earlier && character.authoredModel && earlier->authoredModel == character.authoredModel &&
           earlier->skin == skin && renames(*earlier) == renames(character);
}

float frontYawOf(const Character& character) {
    return character.humanoid ? edits::frontYawOf(*character.model, *character.humanoid) : 0;
}

Finding skippedEdit(const std::filesystem::path& file, const std::string& cause, const std::string& clip = {}) {
    return {.id = "edit-skipped",
            .file = file,
            .message =
                fmt::format("An edit{} is kept but not applied: {}.", clip.empty() ? "" : " of '" + clip + "'", cause),
            .fix = "Restore what it needs in the source file, or choose Edit > Remove Skipped Edits.",
            .clip = clip};
}

} // namespace

/// Fills a character, step by step in the order of its members here.
class Character::Deriver {
public:
    /// `earlier` is null unless clip files bind to it alike.
    Deriver(Character& character, const Workspace& workspace, const Character* earlier)
        : made_(character), workspace_(workspace), earlier_(earlier) {
        for (const EditedClip& edited : workspace.clipEdits) recipes_.emplace(edited.clip, &edited.edits);
    }

    void renameBones() {
        made_.namedModel = made_.model;
        if (made_.authoredModel) {
            const DerivedModel named = applyRecipe(renamesOnly(made_.modelRecipe), made_.authoredModel);
            made_.namedModel = earlier_ ? earlier_->namedModel : named.model;
            noteSkipped(named);
        }
        const int skin = workspace_.skin < std::ssize(made_.namedModel->skeleton.skins()) ? workspace_.skin : 0;
        target_ = {made_.authoredModel ? made_.authoredModel : made_.model, made_.namedModel, skin, made_.side};
    }

    void bindFiles(const LoadedFiles& files) {
        if (!workspace_.character.empty())
            made_.sources.push_back({.file = workspace_.character,
                                     .clipCount = made_.namedModel->clips.size(),
                                     .bound = {made_.namedModel, &made_.namedModel->clips}});

        std::unordered_map<std::string, const ClipSource*> before;
        for (std::size_t source = 1; earlier_ && source < earlier_->sources.size(); ++source)
            before.emplace(earlier_->sources[source].file.string(), &earlier_->sources[source]);

        const std::size_t first = made_.sources.size();
        std::vector<std::size_t> stale;
        for (const ClipFile& setup : workspace_.clipFiles) {
            const auto old = before.find(setup.file.string());
            const ModelPtr model = modelOf(files, setup.file);
            const bool holds = old != before.end() && old->second->model == model && old->second->setup == setup &&
                               (!setup.retargets || earlier_->side == made_.side);
            if (!holds) stale.push_back(made_.sources.size());
            made_.sources.push_back(holds ? *old->second : ClipSource{setup.file, model});
        }

        parallelFor(stale.size(), [&](std::size_t index) {
            ClipSource& source = made_.sources[stale[index]];
            source = bindClipFile(workspace_.clipFiles[stale[index] - first], source.model, target_);
        });
    }

    void makeRig() {
        if (!made_.authoredModel) return;
        if (made_.modelRecipe != renamesOnly(made_.modelRecipe)) {
            const bool holds =
                earlier_ && earlier_->modelRecipe == made_.modelRecipe &&
                std::ranges::equal(earlier_->sources, made_.sources, {}, &ClipSource::bound, &ClipSource::bound);
            made_.reshaping_ =
                holds ? earlier_->reshaping_
                      : std::make_shared<const Reshaping>(made_.authoredModel, made_.modelRecipe, made_.sources);
            noteSkipped(made_.reshaping_->all);
        }
        const ModelPtr& model = made_.sources.front().model =
            made_.reshaping_ ? made_.reshaping_->own : made_.namedModel;
        const bool isSame = earlier_ && earlier_->model == model && earlier_->skin == target_.skin;
        static_cast<CharacterRig&>(made_) =
            isSame ? static_cast<const CharacterRig&>(*earlier_) : CharacterRig(model, workspace_.skin);
        // Its clips and roles are of no use on another model.
        if (earlier_ && earlier_->model != model) earlier_ = nullptr;
    }

    void findRoles() {
        made_.meshNames = uniqueMeshNames(*target_.authored);
        if (earlier_ && earlier_->side == made_.side) {
            made_.humanoid = earlier_->humanoid;
        } else {
            made_.humanoid = findHumanoid(*target_.authored, target_.authoredSide().roles);
            if (made_.humanoid)
                for (RoleMatch& role : made_.humanoid->roles) role.node = made_.editedNode(role.node);
        }
        made_.frontYaw = frontYawOf(made_);
    }

    void addClips() {
        // A file may be listed twice, as when it is both bound and retargeted.
        std::unordered_map<std::string, std::map<std::string, int>> usesByFile;
        for (int index = 0; index < std::ssize(made_.sources); ++index) {
            ClipSource& source = made_.sources[index];
            source.firstClip = static_cast<int>(made_.entries.size());
            std::map<std::string, int>& uses = usesByFile[source.file.string()];
            for (int clip = 0; clip < source.clipCount; ++clip) {
                const Clip& bound = (*source.bound)[clip];
                const ClipRef id{source.file, bound.name(), uses[bound.name()]++};
                made_.byId_.emplace(id, made_.entries.size());
                std::shared_ptr<const Clip> input(source.bound, &bound);
                if (made_.reshaping_)
                    input = {made_.reshaping_, made_.reshaping_->all.model->clips.at(source.firstClip + clip)};
                made_.entries.push_back({id, index, clip, std::move(input), finished(savedRecipe(id))});
            }
        }
        parallelFor(made_.entries.size(), [this](std::size_t clip) { derive(made_.entries[clip]); });
        for (const ClipEntry& entry : made_.entries) made_.clips.add(entry.derived->clip);
    }

    void addSubclip(const Sequence& subclip) {
        const Result<> added = tryToAdd(subclip);
        if (added) return;
        const std::string cause = fmt::format("subclip '{}' cannot be made: {}", subclip.name, added.error().cause);
        made_.failedSubclips.emplace(subclip.name, Error{"the " + cause, made_.model->file});
        made_.sequenceFaults.push_back({"bad-sequence", Severity::error, made_.model->file, "The " + cause + ".",
                                        "Change it on the Subclips tab, or remove it."});
    }

    void reportSkippedEdits() {
        for (const auto& step : made_.skippedModelEdits)
            for (const Error& error : step.second)
                made_.editFaults.push_back(skippedEdit(made_.model->file, error.cause));
        for (const ClipEntry& entry : made_.entries)
            for (const auto& step : entry.derived->skipped)
                made_.editFaults.push_back(
                    skippedEdit(made_.sources[entry.source].file, step.second.cause, entry.derived->clip.label()));
        for (const EditedClip& edited : workspace_.clipEdits) {
            if (made_.find(edited.clip)) continue;
            // A missing file or a faulty subclip has a finding of its own.
            const auto source = std::ranges::find(made_.sources, edited.clip.file, &ClipSource::file);
            if (source != made_.sources.end() && source->model)
                made_.editFaults.push_back(
                    skippedEdit(source->file, "its file no longer has that clip", edited.clip.name));
        }
    }

private:
    void noteSkipped(const DerivedModel& derived) {
        made_.skippedModelEdits.clear();
        for (std::size_t index = 0; index < derived.skipped.size(); ++index)
            made_.skippedModelEdits[derived.skippedAt[index]].push_back(derived.skipped[index]);
    }

    [[nodiscard]] ClipRecipe savedRecipe(const ClipRef& id) const {
        const auto found = recipes_.find(id);
        return found == recipes_.end() ? ClipRecipe() : *found->second;
    }

    /// With what the workspace sets for all clips.
    [[nodiscard]] ClipRecipe finished(ClipRecipe recipe) const {
        if (const std::optional<InPlace> pinned = pinning(workspace_)) recipe.emplace_back(*pinned);
        for (ClipEdit& edit : recipe)
            if (auto* inPlace = std::get_if<InPlace>(&edit);
                inPlace && inPlace->bone.empty() && made_.skeleton().find(workspace_.motion.rootBone))
                inPlace->bone = workspace_.motion.rootBone;
        return recipe;
    }

    void derive(ClipEntry& entry) const {
        if (const std::optional<int> clip = earlier_ ? earlier_->find(entry.id) : std::nullopt)
            if (const ClipEntry& old = earlier_->entries[*clip]; old.input == entry.input && old.recipe == entry.recipe)
                entry.derived = old.derived;
        if (!entry.derived)
            entry.derived = std::make_shared<const DerivedClip>(applyRecipe(entry.recipe, *made_.model, *entry.input));
    }

    Result<> tryToAdd(const Sequence& subclip) {
        const ClipRef id{{}, subclip.name};
        if (subclip.name.empty() || made_.find(id)) return fail("it needs a name that no other subclip has");
        if (subclip.blend) return tryToBake(subclip, *subclip.blend);
        if (subclip.isRangeOfMotion) return tryToGenerate(subclip);
        const std::optional<int> take = subclip.clip.file.empty() ? std::nullopt : made_.find(subclip.clip);
        if (!take) return fail("its clip '{}' is missing", subclip.clip.name);

        ClipRecipe recipe = savedRecipe(subclip.clip);
        // What is in place for the whole take would still drift within a part of it.
        removeEdits<InPlace>(recipe);
        return tryToCut(subclip, {*take, subclip.cut()}, made_.entries[*take].input, std::move(recipe));
    }

    Result<> tryToBake(const Sequence& subclip, const BlendSetup& setup) {
        // The character is not shared yet, and outlasts this.
        const BlendPreview blend({std::shared_ptr<const Character>(), &made_}, setup);
        const Result<Clip> baked = bakeBlend(made_.skeleton(), blend, subclip.frameRate);
        if (!baked) return errorOf(baked);
        const int part = blend.indexOf(blend.partsAt(0).front());
        return tryToCut(subclip, {part, {0, baked->duration(), subclip.speed, subclip.wrap}, true},
                        sharedWithEarlier(subclip, *baked), {});
    }

    Result<> tryToGenerate(const Sequence& subclip) {
        return rangeOfMotion(*made_.model, made_.humanoid ? &*made_.humanoid : nullptr).and_then([&](const Clip& clip) {
            return tryToCut(subclip, {-1, {0, clip.duration(), subclip.speed, subclip.wrap}},
                            sharedWithEarlier(subclip, clip), {});
        });
    }

    [[nodiscard]] std::shared_ptr<const Clip> sharedWithEarlier(const Sequence& subclip, const Clip& input) const {
        const std::optional<int> old = earlier_ ? earlier_->find({{}, subclip.name}) : std::nullopt;
        return old && earlier_->entries[*old].input->hasKeysOf(input) ? earlier_->entries[*old].input
                                                                      : std::make_shared<const Clip>(input);
    }

    Result<> tryToCut(const Sequence& subclip, const CutSequence& part, const std::shared_ptr<const Clip>& input,
                      ClipRecipe recipe) {
        const ClipRef id{{}, subclip.name};
        const std::size_t trimming = recipe.size();
        recipe.insert(recipe.end(), {Trim{part.cut}, RenameClip{subclip.name}});
        std::ranges::copy(savedRecipe(id), std::back_inserter(recipe));
        const ClipEntry whole = part.take < 0 ? ClipEntry{.indexInSource = -1} : made_.entries[part.take];
        ClipEntry entry{id, whole.source, whole.indexInSource, input, finished(std::move(recipe))};
        derive(entry);
        if (entry.derived->skipped.contains(trimming)) return tl::unexpected(entry.derived->skipped.at(trimming));
        made_.byId_.emplace(id, made_.clips.add(entry.derived->clip));
        made_.entries.push_back(std::move(entry));
        made_.sequences.push_back(part);
        return {};
    }

    Character& made_;
    const Workspace& workspace_;
    const Character* earlier_;
    ClipTarget target_;
    std::map<ClipRef, const ClipRecipe*> recipes_;
};

Character::Character(const Workspace& workspace, const LoadedFiles& files, const Character* earlier)
    : CharacterRig(std::make_shared<const Model>(Model{workspace.character})),
      authoredModel(modelOf(files, workspace.character)), modelRecipe(recipeOf(workspace, workspace.character)),
      side(workspace.characterSide) {
    Deriver deriver(*this, workspace, hasSameNames(earlier, *this, workspace.skin) ? earlier : nullptr);
    deriver.renameBones();
    deriver.bindFiles(files);
    deriver.makeRig();
    deriver.findRoles();
    deriver.addClips();
    for (const Sequence& subclip : workspace.sequences) deriver.addSubclip(subclip);
    deriver.reportSkippedEdits();
    findJoints(clips);
}

bool makeSameCharacter(const Workspace& a, const Workspace& b) {
    const auto inputs = [](const Workspace& of) {
        return std::tie(of.character, of.skin, of.clipFiles, of.sequences, of.modelEdits, of.clipEdits,
                        of.motion.rootBone, of.characterSide);
    };
    return inputs(a) == inputs(b) && pinning(a) == pinning(b);
}

} // namespace rigscope
