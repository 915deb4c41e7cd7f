#pragma once

#include "app/window/file_menu.h"

#include <QDropEvent>

namespace rigscope {

class BonePanel;
class Viewport;
struct Drop;

/// Decides what files dropped on the window are for, by where they land.
struct DropHandler {
    Editor& editor;
    FileMenu& fileMenu;
    QWidget& window;
    const QWidget& clipList;
    const BonePanel& boneTree;
    const Viewport* viewport;

    /// Shows which bone a prop would land on.
    void hover(const QDropEvent& event) const;
    void drop(const QDropEvent& event) const;

private:
    [[nodiscard]] bool offerToModes(const Drop& drop) const;
    [[nodiscard]] std::optional<QPoint> within(const QWidget* widget, const QDropEvent& event) const;
    [[nodiscard]] std::optional<int> boneUnder(const QDropEvent& event) const;
};

/// Lights the scene with the first panorama among the files, and takes all panoramas out. False if there is none.
bool takePanorama(Editor& editor, std::vector<std::filesystem::path>& files);

} // namespace rigscope
