#include "app/window/drop_handler.h"

#include "engine/scene/workspace_file.h"
#include "widgets/panels/attach_panel.h"
#include "widgets/panels/bone_panel.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/viewport/viewport.h"

namespace rigscope {

std::optional<QPoint> DropHandler::within(const QWidget* widget, const QDropEvent& event) const {
    if (!widget || !widget->isVisible()) return {};
    const QPoint position = widget->mapFromGlobal(window.mapToGlobal(event.position().toPoint()));
    return widget->rect().contains(position) ? std::optional(position) : std::nullopt;
}

std::optional<int> DropHandler::boneUnder(const QDropEvent& event) const {
    if (const std::optional<QPoint> inTree = within(&boneTree, event)) return boneTree.nodeAt(*inTree);
    const std::optional<QPoint> inView = within(viewport, event);
    return inView ? viewport->input().nodeAt(*inView) : std::nullopt;
}

void DropHandler::hover(const QDropEvent& event) const {
    if (editor.view.options().mode != Mode::attach) return;
    if (const std::optional<int> bone = boneUnder(event)) editor.selection.selectNode(bone);
}

void DropHandler::drop(const QDropEvent& event) const {
    const Paths paths = pathsIn(*event.mimeData());
    const Mode mode = editor.view.options().mode;
    const bool hasFolder = std::ranges::any_of(paths, [](const std::filesystem::path& path) {
        std::error_code ignored;
        return is_directory(path, ignored);
    });
    const std::optional<int> bone = boneUnder(event);
    if (editor.document.isEmpty() || std::ranges::any_of(paths, isWorkspaceFile)) {
        fileMenu.open(paths);
    } else if (within(&clipList, event) || (mode == Mode::compare && paths.size() == 1 && !hasFolder)) {
        addClipFiles(editor, paths);
    } else if (!hasFolder && (mode == Mode::attach || (bone && within(&boneTree, event)))) {
        attachProps(editor, paths,
                    bone ? editor.character().skeleton().node(*bone).name : defaultAttachmentBone(editor));
    } else {
        fileMenu.open(paths, true);
    }
}

} // namespace rigscope
