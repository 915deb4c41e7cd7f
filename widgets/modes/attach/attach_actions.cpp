#include "widgets/modes/attach/attach_actions.h"

#include "engine/core/name_suggestions.h"
#include "widgets/modes/attach/attach_mode.h"

namespace rigscope {

std::string defaultAttachmentBone(const Editor& editor) {
    const Skeleton& skeleton = editor.character().skeleton();
    if (const std::optional<int> node = editor.selection.node()) return skeleton.node(*node).name;
    const std::vector<std::string> names = skeleton.names();
    for (const std::string_view part : {"handslot", "grip", "weapon", "hand"})
        for (const std::string& name : names)
            if (sideOf(name) == Side::right && bodyPartOf(name) == part) return name;
    return names.empty() ? "" : names.front();
}

void showNewAttachment(Editor& editor) {
    editor.document.whenShown([&editor] {
        if (const auto count = static_cast<int>(editor.workspace().attachments.size()); count > 0)
            editor.selection.selectAttachment(count - 1);
        editor.view.set(&ViewOptions::mode, attachMode);
    });
}

void attachProps(Editor& editor, const Paths& files, const std::string& bone) {
    withModels(editor, "Attaching", files, TextureLoad::all, [&editor, bone](const FileBatch& batch) {
        editor.document.edit(
            "Attach Prop",
            [&](Workspace& workspace) {
                for (const ModelPtr& model : batch.models) workspace.attachments.push_back({bone, model->file});
            },
            batch.files);
        showNewAttachment(editor);
    });
}

void replaceProp(Editor& editor, int attachment, const std::filesystem::path& file) {
    withModels(editor, "Attaching", {file}, TextureLoad::all, [&editor, attachment](const FileBatch& batch) {
        editor.document.edit(
            "Change Prop",
            [&](Workspace& workspace) {
                if (attachment < std::ssize(workspace.attachments))
                    workspace.attachments[attachment].file = batch.models[0]->file;
            },
            batch.files);
    });
}

void editAttachment(Editor& editor, const QString& name, const std::function<void(Attachment&)>& change) {
    editor.document.edit(name, [&](Workspace& workspace) {
        if (const std::optional<int> index = editor.selection.attachmentIndex();
            index && *index < std::ssize(workspace.attachments))
            change(workspace.attachments[*index]);
    });
}

Transform selectedTransform(const Editor& editor) {
    const Attachment* attachment = editor.selection.attachment();
    return attachment ? attachment->grip : editor.workspace().placement;
}

void setSelectedTransform(Editor& editor, const Transform& transform) {
    if (editor.selection.attachment())
        editAttachment(editor, "Adjust Grip", [&](Attachment& attachment) { attachment.grip = transform; });
    else
        editor.document.edit("Place Character", [&](Workspace& workspace) { workspace.placement = transform; });
}

std::filesystem::path nearestProp(const Editor& editor) {
    if (const Attachment* selected = editor.selection.attachment(); selected && !selected->file.empty())
        return selected->file;
    std::filesystem::path nearest = editor.workspace().character;
    for (const Attachment& attachment : editor.workspace().attachments)
        if (!attachment.file.empty()) nearest = attachment.file;
    return nearest;
}

} // namespace rigscope
