#include "widgets/document/edit_actions.h"

#include "engine/workspace/workspace_edits.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

void refuseName(Editor& editor, const std::string& reason) {
    editor.notices.post({Severity::warning, shown("It was not renamed: " + reason + ".")});
}

void renameShownClip(Editor& editor, const ClipRef& clip, const std::string& name) {
    const Character& character = editor.character();
    const std::optional<int> index = character.find(clip);
    if (name == (index ? character.clips[*index].name() : clip.name)) return;
    if (name.empty())
        refuseName(editor, "a clip needs a name");
    else if (character.clips.find(name) || character.failedSubclips.contains(name))
        refuseName(editor, fmt::format("another clip is named '{}'", name));
    else
        editor.document.edit("Rename Clip", [&](Workspace& workspace) { renameClip(workspace, clip, name); });
}

void renameShownBone(Editor& editor, int node, const std::string& name) {
    const Skeleton& skeleton = editor.character().skeleton();
    const std::string old = skeleton.label(node);
    if (name == old) return;
    if (name.empty())
        refuseName(editor, "a bone needs a name");
    else if (skeleton.find(name))
        refuseName(editor, fmt::format("another node is named '{}'", name));
    else if (findLabelled(skeleton, old) != node)
        refuseName(editor, fmt::format("several nodes are named '{}', and only the first of them can be renamed", old));
    else
        editor.document.edit("Rename Bone", [&](Workspace& workspace) { renameBones(workspace, {{old, name}}); });
}

/// Runs `use` once earlier edits are shown. One of those may have renamed the subclip, which keeps its place.
void withClip(Editor& editor, const ClipRef& clip, const std::function<void(const ClipRef&)>& use) {
    editor.document.whenShown([&editor, clip, use, place = editor.character().find(clip).value_or(-1)] {
        const ClipRef now = editor.character().refOf(place);
        const bool wasRenamed =
            clip.file.empty() && now.file.empty() && !now.name.empty() && !editor.character().find(clip);
        use(wasRenamed ? now : clip);
    });
}

} // namespace

void renameClip(Editor& editor, const ClipRef& clip, const std::string& name) {
    withClip(editor, clip, [&editor, name](const ClipRef& shownClip) { renameShownClip(editor, shownClip, name); });
}

void renameBone(Editor& editor, int node, const std::string& name) {
    editor.document.whenShown([&editor, node, name, model = editor.character().authoredModel] {
        if (editor.character().authoredModel == model)
            renameShownBone(editor, node, name);
        else
            refuseName(editor, "the character has changed meanwhile");
    });
}

void setInPlace(Editor& editor, bool inPlace) {
    if (!editor.playback.clip()) return;
    withClip(editor, editor.playback.clipRef(), [&editor, inPlace](const ClipRef& clip) {
        editor.document.edit(inPlace ? "Set In Place" : "Restore Root Motion", [&](Workspace& workspace) {
            setClipEdit(workspace, clip, inPlace ? std::optional(InPlace()) : std::nullopt);
        });
    });
}

InPlace* inPlaceOf(Workspace& workspace, const ClipRef& clip) {
    const auto edited = std::ranges::find(workspace.clipEdits, clip, &EditedClip::clip);
    return edited == workspace.clipEdits.end() ? nullptr : findEdit<InPlace>(edited->edits);
}

std::string freeClipName(const Editor& editor, const std::string& stem) {
    for (int number = 1;; ++number)
        if (std::string name = fmt::format("{} {}", stem, number);
            std::ranges::count(editor.document.latestWorkspace().sequences, name, &Sequence::name) == 0 &&
            !editor.character().clips.find(name))
            return name;
}

} // namespace rigscope
