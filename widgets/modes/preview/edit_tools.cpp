#include "widgets/modes/preview/edit_tools.h"

#include "engine/edit/edit_info.h"
#include "widgets/document/fix_actions.h"
#include "widgets/modes/preview/rename_dialog.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

/// An action for one kind of edit. `make` gives the tool as things stand when it is used.
template <typename AnyEdit>
void addTool(QMenu* menu, Editor& editor, AnyEdit kind, const std::function<Fix()>& make) {
    const EditInfo info = infoOf(kind);
    menu->addAction(
        makeAction(menu, {qs(info.title), qs(info.purpose).chopped(1)}, [&editor, make] { useTool(editor, make()); }));
}

Fix clipTool(const Editor& editor, const ClipEdit& edit) {
    return {std::string(titleOf(edit)), Fix::Effect::changesLook, {}, {edit}, editor.playback.clipRef()};
}

Fix rigTool(const ModelEdit& edit) {
    return {std::string(titleOf(edit)), Fix::Effect::changesLook, {edit}};
}

Fix trimTool(const Editor& editor) {
    const auto [start, end] = editor.playback.range();
    Fix tool = clipTool(editor, Trim{{start, end, 1, editor.playback.wrap()}});
    tool.ofBinding = [](Workspace& workspace) { workspace.loopRange.reset(); };
    return tool;
}

/// A file that has no unit, or the wrong one, is most likely a person.
float likelyScale(const Character& character) {
    constexpr float person = 1.8F;
    const float height = character.restBounds.size().y;
    const Rescale* earlier = findEdit<Rescale>(character.modelRecipe);
    if (earlier) return earlier->factor;
    return height > 3 * person || (height > 0 && height < person / 6) ? person / height : 1;
}

RemoveBones spareBones(const Workspace& workspace) {
    RemoveBones edit{.keep = {workspace.requiredBones.begin(), workspace.requiredBones.end()}};
    for (const Attachment& attachment : workspace.attachments) edit.keep.insert(attachment.bone);
    return edit;
}

void enableWhen(QMenu* menu, Editor& editor, const std::function<bool()>& holds) {
    const auto follow = [menu, holds] {
        for (QAction* action : menu->actions()) action->setEnabled(holds());
    };
    follow();
    QObject::connect(&editor.playback, &Playback::clipChanged, menu, follow);
    QObject::connect(&editor.document, &Document::changed, menu, follow);
}

} // namespace

QMenu* makeClipTools(QWidget* owner, Editor& editor) {
    QMenu* menu = makeMenu(owner, "&Clip Tools");
    const auto add = [&](const ClipEdit& edit) {
        addTool(menu, editor, edit, [&editor, edit] { return clipTool(editor, edit); });
    };
    menu->addAction(makeAction(menu,
                               {"Make Cycle",
                                "Find the best loop, close it, and play it in place at the origin, facing forward",
                                {},
                                {QKeySequence("Shift+L")}},
                               [&editor] {
                                   useTool(editor, {"Make Cycle",
                                                    Fix::Effect::changesLook,
                                                    {},
                                                    {Reposition(), CloseLoop(), InPlace(), BestLoop()},
                                                    editor.playback.clipRef()});
                               }));
    for (const ClipEdit& edit : ClipRecipe{BestLoop(), CloseLoop(), LockFeet()}) add(edit);
    menu->addSeparator();
    add(Reposition());
    addTool(menu, editor, ClipEdit(MoveRootMotion()),
            [&editor] { return rootMotionFix(editor.character(), editor.playback.clipRef()); });
    menu->addSeparator();
    addTool(menu, editor, ClipEdit(Trim()), [&editor] { return trimTool(editor); });
    for (const ClipEdit& edit : ClipRecipe{TrimEnds(), Mirror(), Reverse(), ChangeSpeed{1.25F}, Smooth()}) add(edit);
    menu->addSeparator();
    for (const ClipEdit& edit : ClipRecipe{BakeSprings(), Resample(), PlainKeys()}) add(edit);
    addTool(menu, editor, ClipEdit(ReduceKeys()), [&editor] {
        return clipTool(editor, ReduceKeys{.packs = readPackedKeys(enginesOf(editor.workspace(), editor.profiles))});
    });
    enableWhen(menu, editor, [&editor] { return editor.playback.clip() && !editor.playback.blend(); });
    return menu;
}

QMenu* makeRigTools(QWidget* owner, Editor& editor) {
    QMenu* menu = makeMenu(owner, "&Rig Tools");
    const auto addAll = [&](const ModelRecipe& edits) {
        for (const ModelEdit& edit : edits) addTool(menu, editor, edit, [edit] { return rigTool(edit); });
    };
    menu->addAction(makeAction(menu, {"Rename Bones…", "By a convention, such as Mixamo's, or by a pattern"},
                               [owner, &editor] { askToRenameBones(owner, editor); }));
    addTool(menu, editor, ModelEdit(RemoveBones()), [&editor] { return rigTool(spareBones(editor.workspace())); });
    addTool(menu, editor, ModelEdit(Rescale()),
            [&editor] { return rigTool(Rescale{likelyScale(editor.character())}); });
    addAll({ApplyTransforms(), AddRoot(), RestToBind()});
    menu->addSeparator();
    addAll({FillWeights(), ClearStrayWeights(), NormalizeWeights(), LimitInfluences(), SkinRigidMeshes(),
            IsolateScales(), MergeSkins()});
    enableWhen(menu, editor, [&editor] { return editor.character().authoredModel != nullptr; });
    return menu;
}

} // namespace rigscope
