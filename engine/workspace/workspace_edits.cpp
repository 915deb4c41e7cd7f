#include "engine/workspace/workspace_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

using Renames = std::map<std::string, std::string>;

std::string renamedBy(const Renames& names, const std::string& name) {
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
}

std::set<std::string> renamedBy(const Renames& names, const std::set<std::string>& bones) {
    std::set<std::string> renamed;
    for (const std::string& bone : bones) renamed.insert(renamedBy(names, bone));
    return renamed;
}

template <typename Value>
std::map<std::string, Value> renamedBy(const Renames& names, const std::map<std::string, Value>& byBone) {
    std::map<std::string, Value> renamed;
    for (const auto& [bone, value] : byBone) renamed.emplace(renamedBy(names, bone), value);
    return renamed;
}

void followRenames(Workspace& workspace, const Renames& names) {
    const auto follow = [&](auto& bones) { bones = renamedBy(names, bones); };
    for (Attachment& attachment : workspace.attachments) follow(attachment.bone);
    for (ClipFile& clipFile : workspace.clipFiles) {
        for (auto& pair : clipFile.boneMap) follow(pair.second);
        forEachCharacterBone(clipFile.retargeting.chains, follow);
    }
    forEachCharacterBone(workspace.characterSide, follow);
    for (BlendLayer& layer : workspace.blend.layers) follow(layer.maskedOut);
    for (Sequence& subclip : workspace.sequences)
        for (BlendLayer& layer : subclip.blend ? std::span(subclip.blend->layers) : std::span<BlendLayer>())
            follow(layer.maskedOut);
    for (MutedFinding& muted : workspace.muted)
        if (muted.file == workspace.character) follow(muted.bone);
    for (EditedClip& edited : workspace.clipEdits)
        for (ClipEdit& edit : edited.edits)
            if (auto* inPlace = std::get_if<InPlace>(&edit)) follow(inPlace->bone);
    for (Note& note : workspace.review.notes) follow(note.bone);
    follow(workspace.hiddenBones);
    follow(workspace.motion.trails);
    follow(workspace.motion.rootBone);
    follow(workspace.posedBones);
}

/// One edit that does what `first` and then `second` do.
Renames chained(Renames first, Renames second) {
    for (auto& pair : first)
        if (auto next = second.extract(pair.second)) pair.second = next.mapped();
    // What is left starts from a name in the file, and replaces a rename of that bone that could not be applied.
    second.merge(first);
    std::erase_if(second, [](const auto& pair) { return pair.first == pair.second; });
    return second;
}

} // namespace

const ModelRecipe& recipeOf(const Workspace& workspace, const std::filesystem::path& model) {
    static const ModelRecipe none;
    const auto found = std::ranges::find(workspace.modelEdits, model, &EditedModel::file);
    return found == workspace.modelEdits.end() ? none : found->edits;
}

const ClipRecipe& recipeOf(const Workspace& workspace, const ClipRef& clip) {
    static const ClipRecipe none;
    const auto found = std::ranges::find(workspace.clipEdits, clip, &EditedClip::clip);
    return found == workspace.clipEdits.end() ? none : found->edits;
}

void changeRecipe(Workspace& workspace, const ClipRef& clip, const std::function<void(ClipRecipe&)>& change) {
    std::vector<EditedClip>& all = workspace.clipEdits;
    auto edited = std::ranges::find(all, clip, &EditedClip::clip);
    if (edited == all.end()) edited = all.insert(edited, {clip});
    change(edited->edits);
    if (edited->edits.empty()) all.erase(edited);
}

void changeRecipe(Workspace& workspace, const std::function<void(ModelRecipe&)>& change) {
    std::vector<EditedModel>& all = workspace.modelEdits;
    auto edited = std::ranges::find(all, workspace.character, &EditedModel::file);
    if (edited == all.end()) edited = all.insert(edited, {workspace.character});
    change(edited->edits);
    if (edited->edits.empty()) all.erase(edited);
}

void switchModelEdit(Workspace& workspace, std::size_t step, bool isOn) {
    const ModelRecipe& recipe = recipeOf(workspace, workspace.character);
    assert(step < recipe.size());
    if (recipe[step].isOff != isOn) return;
    std::set<std::string> bones;
    for (const ModelEdit& edit : recipe)
        if (const auto* rename = std::get_if<RenameBones>(&edit))
            for (const auto& pair : rename->names) bones.insert(pair.first);
    const Workspace before = workspace;
    changeRecipe(workspace, [&](ModelRecipe& edits) { edits[step].isOff = !isOn; });
    Renames names;
    for (const std::string& bone : bones)
        if (std::string was = editedBoneName(before, before.character, bone),
            now = editedBoneName(workspace, workspace.character, bone);
            was != now)
            names.emplace(std::move(was), std::move(now));
    followRenames(workspace, names);
}

void renameClip(Workspace& workspace, const ClipRef& clip, const std::string& name) {
    const RenameClip* earlier = findEdit<RenameClip>(recipeOf(workspace, clip));
    for (MutedFinding& muted : workspace.muted)
        if (muted.clip == (earlier ? earlier->name : clip.name) &&
            muted.file == (clip.file.empty() ? workspace.character : clip.file))
            muted.clip = name;
    const auto subclip = std::ranges::find(workspace.sequences, clip.name, &Sequence::name);
    const bool isSubclip = clip.file.empty() && subclip != workspace.sequences.end();
    // A subclip's name is its identity, so one that is taken has to be given by an edit.
    const bool isFree = std::ranges::count(workspace.sequences, name, &Sequence::name) == 0;
    const bool needsEdit = name != clip.name && !(isSubclip && isFree);
    setClipEdit(workspace, clip, needsEdit ? std::optional(RenameClip{name}) : std::nullopt);
    if (isSubclip && isFree) workspace.renameSequence(static_cast<int>(subclip - workspace.sequences.begin()), name);
}

void renameBones(Workspace& workspace, const Renames& names) {
    changeRecipe(workspace, [&](ModelRecipe& recipe) {
        if (recipe.empty() || recipe.back().isOff || !std::holds_alternative<RenameBones>(recipe.back()))
            recipe.emplace_back(RenameBones());
        Renames& last = std::get<RenameBones>(recipe.back()).names;
        last = chained(last, names);
        if (last.empty()) recipe.pop_back();
    });
    followRenames(workspace, names);
}

std::string authoredBoneName(const Workspace& workspace, const std::filesystem::path& model, std::string name) {
    const ModelRecipe& recipe = recipeOf(workspace, model);
    for (std::size_t step = recipe.size(); step-- > 0;)
        if (const auto* rename = std::get_if<RenameBones>(&recipe[step]); rename && !recipe[step].isOff)
            if (const auto found = std::ranges::find(rename->names, name, &Renames::value_type::second);
                found != rename->names.end())
                name = found->first;
    return name;
}

std::string editedBoneName(const Workspace& workspace, const std::filesystem::path& model, std::string name) {
    for (const ModelEdit& edit : recipeOf(workspace, model))
        if (const auto* rename = std::get_if<RenameBones>(&edit); rename && !edit.isOff)
            name = renamedBy(rename->names, name);
    return name;
}

} // namespace rigscope
