#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/modes/attach/attachment_model.h"
#include "widgets/modes/attach/transform_fields.h"
#include "widgets/panels/bone_field.h"

namespace rigscope {

/// Attach mode: the list of attachments, and the selected one's bone, file and grip. Its actions() are for the menu
/// bar.
class AttachPanel : public QWidget {
public:
    explicit AttachPanel(Editor& editor);

private:
    QLayout* addListActions();
    QMenu* makeCopyMenu();
    void add(const QString& name, Attachment attachment);
    /// One goes on the selected socket, if that has no prop yet.
    void addProps(const std::vector<std::filesystem::path>& files);
    void mirror();
    void refresh();

    Editor& editor_;
    ItemList* list_;
    BoneField* bone_;
    TransformFields* transform_;
    QLabel* transformTitle_ = heading();
    QLabel* advice_ = hint("Drop a prop's file on a bone, in the viewport or the tree.");
    QWidget* attachmentRows_ = nullptr;
    QPushButton* copy_ = nullptr;
    QList<QAction*> needAttachment_;
};

} // namespace rigscope
