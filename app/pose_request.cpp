#include "app/pose_request.h"

#include "engine/core/files.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"

#include <algorithm>

namespace rigscope {
namespace {

Clip boundAsAsked(const PoseRequest& request, const Character& character, int clip, Findings& warnings) {
    if (request.bind == PoseRequest::Bind::index) return character.boundByIndex(clip);
    append(warnings, character.warningsFor(character.sourceOf(clip)));
    return character.clips[clip];
}

Result<BlendPreview> workspaceBlendOf(const Scene& scene, Findings& warnings) {
    BlendPreview blend(scene.character, scene.workspace.blend);
    if (!blend.problem().empty())
        return failIn(scene.workspace.character, "the workspace's blend is incomplete. {}", blend.problem());
    for (const WeightedClip& part : blend.partsAt(0))
        if (part.clip)
            append(warnings, scene.character->warningsFor(scene.character->sourceOf(
                                 static_cast<int>(part.clip - scene.character->clips.at(0)))));
    return blend;
}

} // namespace

Result<Workspace> SceneArguments::workspace() const {
    Result<Workspace> opened = workspaceFor(utf8Path(file));
    if (!opened) return opened;
    const std::size_t saved = opened->clipFiles.size();
    std::set<std::filesystem::path> listed;
    for (const ClipFile& clipFile : opened->clipFiles) listed.insert(clipFile.file);
    for (const std::string& clipFile : clipFiles) {
        if (clipFile.empty()) return fail("--clips needs a file name");
        if (const auto [path, isNew] = listed.insert(absolutePath(utf8Path(clipFile))); isNew)
            opened->clipFiles.push_back({*path});
    }
    if (const Result<> added = retarget.applyTo(*opened, saved); !added) return errorOf(added);
    opened->skin = skin.value_or(opened->skin);
    return opened;
}

Result<Scene> SceneArguments::load(TextureLoad textures, const std::vector<Attachment>* attachments) const {
    Result<Workspace> opened = workspace();
    if (!opened) return errorOf(opened);
    if (attachments) opened->attachments.insert(opened->attachments.end(), attachments->begin(), attachments->end());
    ModelCache cache{/*sparseMorphs=*/true};
    // A command that only poses has no use for a prop's file, so a missing one does not stop it.
    Workspace needed = *opened;
    if (!attachments) needed.attachments.clear();
    Result<Scene> scene = loadScene(needed, cache, {textures});
    if (const Result<> skinExists = scene.and_then(checkSkin); !skinExists) return errorOf(skinExists);
    return checkRetargeting(*scene).map([&] { return scene->with(*opened); });
}

Result<> checkSkin(const Scene& scene) {
    const int skin = scene.workspace.skin;
    const std::span<const Skin> skins = scene.character->namedModel->skeleton.skins();
    if (skin == 0 || (skin > 0 && skin < std::ssize(skins))) return {};
    return failIn(scene.workspace.character, "there is no skin {}: it has {}, numbered from 0", skin,
                  counted(skins.size(), "skin"));
}

Result<int> findClip(const Character& character, const std::string& name, Findings& warnings) {
    const ClipSet& clips = character.clips;
    if (const std::optional<int> found = clips.find(name)) {
        if (const int count = clips.countNamed(name); count > 1)
            append(warnings, {{.id = "ambiguous-clip",
                               .file = character.sources[character.sourceOf(*found)].file,
                               .message = fmt::format("{} clips are named '{}'; the first, number {}, is used.", count,
                                                      name, *found),
                               .fix = "Choose another with --clip-index.",
                               .clip = name}});
        return *found;
    }
    for (int clip = 0; clip < clips.size(); ++clip)
        if (character.clipTitle(clip) == name) return clip;
    for (int clip = 0; clip < clips.size(); ++clip)
        if (!name.empty() && character.entries[clip].id.name == name) return clip;
    if (const auto failed = character.failedSubclips.find(name); failed != character.failedSubclips.end())
        return tl::unexpected(failed->second);
    const std::vector<std::string> nearest = NameSuggester(clips.names()).nearest(name);
    if (nearest.empty())
        return failIn(character.model->file, "there is no clip '{}': it has {}", name,
                      clips.empty() ? "no clips" : "only clips without names; use --clip-index");
    return failIn(character.model->file, "there is no clip '{}'. The nearest: {}", name, quotedList(nearest));
}

Result<std::optional<int>> PoseRequest::clipIn(const Character& character, Findings& warnings) const {
    if (clip) return findClip(character, *clip, warnings);
    if (clipIndex && !character.clips.at(*clipIndex))
        return failIn(character.model->file, "there is no clip {}: it has {}, numbered from 0", *clipIndex,
                      counted(character.clips.size(), "clip"));
    return clipIndex;
}

Result<SceneMotion> PoseRequest::motion(const Scene& loaded, Findings& warnings) const {
    const Character& character = *loaded.character;
    if (!std::isfinite(time) || !std::isfinite(blendTime.value_or(0)))
        return fail("a time must be a finite number of seconds");
    if (std::isnan(weight) || weight < 0 || weight > 1) return fail("--weight must be from 0 to 1");
    const Result<std::optional<int>> first = clipIn(character, warnings);
    if (!first) return errorOf(first);
    const Result<int> second = blend ? findClip(character, *blend, warnings) : Result<int>(-1);
    if (!second) return errorOf(second);

    SceneMotion asked{.start = time, .wrap = wrap, .skinning = skinning};
    if (const std::optional<int> index = *first) asked.clip = boundAsAsked(*this, character, *index, warnings);
    if (blend) asked.mix = {boundAsAsked(*this, character, *second, warnings), blendTime.value_or(time), weight};
    if (workspaceBlend) {
        const Result<BlendPreview> saved = workspaceBlendOf(loaded, warnings);
        if (!saved) return errorOf(saved);
        asked.blend = *saved;
    }
    append(warnings, character.editFaults);
    append(warnings, character.sequenceFaults);
    if (!loaded.workspace.posedBones.empty())
        warnings.push_back({"posed-by-hand", Severity::warning, character.model->file,
                            "The workspace poses bones by hand, on top of the clip.", "Use Reset Pose in the window."});
    return checkPose(loaded, poseAt(loaded, asked, 0)).map([&] { return asked; });
}

} // namespace rigscope
