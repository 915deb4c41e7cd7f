#include "app/edit_arguments.h"

#include "app/pose_request.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/scene/export_edits.h"
#include "engine/scene/fixes.h"
#include "engine/workspace/workspace_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

using Rename = std::pair<std::string, std::string>;

/// A name may hold "=" too, so the first one that follows a known name counts.
Result<Rename> splitRename(const char* option, const std::string& text,
                           const std::function<bool(const std::string&)>& exists) {
    std::size_t equals = text.find('=');
    for (std::size_t at = equals; at != std::string::npos; at = text.find('=', at + 1))
        if (exists(text.substr(0, at))) {
            equals = at;
            break;
        }
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size())
        return fail("{} takes OLD=NEW, not '{}'", option, text);
    return Rename(text.substr(0, equals), text.substr(equals + 1));
}

tl::unexpected<Error> noSuchBone(const Character& character, const std::string& name) {
    const std::vector<std::string> like = NameSuggester(character.skeleton().names()).suggest(name);
    return failIn(character.model->file, "there is no bone '{}'{}", name,
                  like.empty() ? "" : ". The nearest: " + quotedList(like));
}

/// A bone goes by the name that it has before the renames, or else by its new one.
Result<> addSockets(std::span<const std::string> texts, const Character& character,
                    const std::map<std::string, std::string>& renames, Workspace& workspace) {
    for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos || equals == 0 || equals + 1 == text.size())
            return fail("--socket takes NAME=BONE, not '{}'", text);
        std::string bone = text.substr(equals + 1);
        if (renames.contains(bone))
            bone = renames.at(bone);
        else if (!character.skeleton().find(bone) &&
                 std::ranges::count(renames, bone, &std::pair<const std::string, std::string>::second) == 0)
            return noSuchBone(character, bone);
        workspace.attachments.push_back({.bone = bone, .name = text.substr(0, equals)});
    }
    return {};
}

Result<std::map<std::string, std::string>> addBoneNames(const EditArguments& arguments, const Character& character,
                                                        Workspace& workspace) {
    const Skeleton& skeleton = character.skeleton();
    const auto exists = [&](const std::string& bone) { return findLabelled(skeleton, bone).has_value(); };
    RenameBones edit;
    for (const std::string& text : arguments.boneNames) {
        const Result<Rename> rename = splitRename("--rename-bone", text, exists);
        if (!rename) return errorOf(rename);
        if (!exists(rename->first)) return noSuchBone(character, rename->first);
        if (edit.names.insert(*rename).first->second != rename->second)
            return fail("--rename-bone gives '{}' two names", rename->first);
    }
    if (arguments.convention) {
        if (!character.humanoid) return errorOf(character.humanoid);
        edit.names.merge(renamesFor(*arguments.convention, skeleton, *character.humanoid));
    }
    if (edit.names.empty()) return edit.names;
    if (const std::vector<Error> skipped = applyRecipe({edit}, character.model).skipped; !skipped.empty())
        return failIn(character.model->file, "{}", skipped.front().cause);
    renameBones(workspace, edit.names);
    return edit.names;
}

Result<> addClipNames(std::span<const std::string> texts, const Character& character, std::span<const int> written,
                      Workspace& workspace, Findings& warnings) {
    const auto exists = [&](const std::string& clip) {
        Findings unheard;
        return findClip(character, clip, unheard).has_value();
    };
    std::map<int, std::string> names;
    for (const std::string& text : texts) {
        const Result<Rename> rename = splitRename("--rename-clip", text, exists);
        const Result<int> clip =
            rename.and_then([&](const Rename& pair) { return findClip(character, pair.first, warnings); });
        if (!clip) return errorOf(clip);
        if (names.emplace(*clip, rename->second).first->second != rename->second)
            return fail("--rename-clip gives '{}' two names", rename->first);
    }
    std::map<std::string, int> uses;
    for (const int clip : written) ++uses[names.contains(clip) ? names[clip] : character.clips[clip].name()];
    for (const auto& [clip, name] : names) {
        if (uses[name] > 1)
            return failIn(character.model->file, "'{}' cannot be renamed to '{}', which is the name of another clip",
                          character.clipTitle(clip), name);
        setClipEdit(workspace, character.refOf(clip), std::optional(RenameClip{name}));
    }
    return {};
}

ClipRecipe clipEditsOf(const EditArguments& arguments, std::span<const EngineProfile> engines) {
    ClipRecipe edits;
    if (arguments.mirror) edits.emplace_back(Mirror());
    if (arguments.closeLoop) edits.emplace_back(CloseLoop());
    if (arguments.rootMotion) edits.emplace_back(MoveRootMotion{arguments.withTurning});
    if (arguments.bakeSprings) edits.emplace_back(BakeSprings());
    if (arguments.inPlace) edits.emplace_back(InPlace{.withTurning = arguments.withTurning});
    if (arguments.framesPerSecond) edits.emplace_back(Resample{*arguments.framesPerSecond});
    if (arguments.reduce) edits.emplace_back(ReduceKeys{*arguments.reduce, readPackedKeys(engines)});
    return edits;
}

} // namespace

Result<Scene> EditArguments::applyTo(const Scene& scene, std::span<const int> clips,
                                     std::span<const EngineProfile> engines, Findings& warnings) const {
    const Character& character = *scene.character;
    if (withTurning && !inPlace && !rootMotion) return fail("--with-turning needs --in-place or --root-motion");
    Workspace workspace = scene.workspace;
    const Result<> named =
        addBoneNames(*this, character, workspace)
            .and_then([&](const auto& renames) { return addSockets(sockets, character, renames, workspace); })
            .and_then([&] {
                ExportEdits{clipEditsOf(*this, engines), scale}.addTo(workspace, character, clips);
                return addClipNames(clipNames, character, clips, workspace, warnings);
            });
    return named.and_then([&] { return withNewEdits(scene, workspace); });
}

} // namespace rigscope
