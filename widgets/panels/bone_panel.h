#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/models/bone_model.h"

#include <QSortFilterProxyModel>

namespace rigscope {

/// The bone tree. Its actions() are for the menu bar.
class BonePanel : public QWidget {
public:
    explicit BonePanel(Editor& editor);

    /// The node whose row is at that place in the panel.
    [[nodiscard]] std::optional<int> nodeAt(QPoint position) const;

    /// What hides bones, for the View menu.
    [[nodiscard]] const QList<QAction*>& viewActions() const { return viewActions_; }

private:
    void addViewActions();
    void arrange();
    void followMask();
    void showSelected();

    Editor& editor_;
    BoneModel* model_;
    QSortFilterProxyModel* filtered_;
    ItemList* tree_;
    QList<QAction*> viewActions_;
    bool following_ = false; ///< While the tree is being brought in line, its changes are not the user's.
};

} // namespace rigscope
