#include "app/window/drop_handler.h"

#include "engine/io/hdr_image.h"
#include "engine/workspace/workspace_file.h"
#include "widgets/modes/mode_descriptor.h"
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
    if (!std::ranges::find(allModes(), editor.view.options().mode, &ModeDescriptor::mode)->dropsOnBones) return;
    if (const std::optional<int> bone = boneUnder(event)) editor.selection.selectNode(bone);
}

bool DropHandler::offerToModes(const Drop& drop) const {
    const Mode current = editor.view.options().mode;
    for (const bool isCurrent : {true, false})
        for (const ModeDescriptor& descriptor : allModes())
            if ((descriptor.mode == current) == isCurrent && descriptor.takeDrop && descriptor.takeDrop(editor, drop))
                return true;
    return false;
}

void DropHandler::drop(const QDropEvent& event) const {
    Paths paths = pathsIn(*event.mimeData());
    if (takePanorama(editor, paths) && paths.empty()) return;
    const bool hasFolder = std::ranges::any_of(paths, [](const std::filesystem::path& path) {
        std::error_code ignored;
        return is_directory(path, ignored);
    });
    const bool opens = editor.document.isEmpty() || std::ranges::any_of(paths, isWorkspaceFile);
    if (!opens && within(&clipList, event))
        addClipFiles(editor, paths);
    else if (opens || hasFolder || !offerToModes({paths, boneUnder(event), within(&boneTree, event).has_value()}))
        fileMenu.open(paths, true);
}

bool takePanorama(Editor& editor, std::vector<std::filesystem::path>& files) {
    if (const auto first = std::ranges::find_if(files, isHdrImageFile); first != files.end())
        editor.panorama.load(*first);
    return std::erase_if(files, isHdrImageFile) > 0;
}

} // namespace rigscope
