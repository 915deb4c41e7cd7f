#include "widgets/modes/attach/attach_panel.h"

#include "engine/workspace/grip_code.h"
#include "widgets/modes/attach/attach_actions.h"
#include "widgets/modes/attach/attach_mode.h"
#include "widgets/modes/attach/ik_panel.h"
#include "widgets/modes/attach/socket_fields.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>

namespace rigscope {

AttachPanel::AttachPanel(Editor& editor)
    : editor_(editor), list_(new ItemList("attachments", new AttachmentModel(editor.document, this))),
      bone_(new BoneField(editor.document,
                          [this](const std::string& bone) {
                              editAttachment(editor_, "Change Bone",
                                             [&](Attachment& attachment) { attachment.bone = bone; });
                          })),
      transform_(
          new TransformFields([this](const Transform& transform) { setSelectedTransform(editor_, transform); })) {
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);
    list_->header()->hide();
    list_->setMinimumHeight(72);
    list_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    QLayout* listButtons = addListActions();

    QAction* useSelected = makeAction(
        this, {"Move Attachment to Selected Bone", "Put it on the bone that is selected in the tree or the viewport"},
        [this] {
            editAttachment(editor_, "Change Bone",
                           [&](Attachment& attachment) { attachment.bone = defaultAttachmentBone(editor_); });
        });
    QAction* changeFile = makeAction(this, {"Change Prop File…", "Show another file here, with the same grip"}, [this] {
        askForFiles(
            this, "Choose a Prop", modelFilter(), false,
            [this](const Paths& files) {
                if (const std::optional<int> index = editor_.selection.attachmentIndex())
                    replaceProp(editor_, *index, files.front());
            },
            nearestProp(editor_));
    });
    QAction* reset = makeAction(this, {"Reset Transform", "Back to no offset, no rotation and scale 1", "reset"},
                                [this] { setSelectedTransform(editor_, {}); });
    useSelected->setIconText("Use Selected Bone");
    changeFile->setIconText("Choose Prop…");
    QMenu* copyMenu = makeCopyMenu();
    copy_ = menuButton("Copy Grip", "Copy the grip as data or as code", copyMenu);
    needAttachment_ << changeFile << copyMenu->menuAction();
    addActions({useSelected, changeFile, reset, copyMenu->menuAction()});
    auto* socket = new SocketFields(editor);
    addActions(socket->actions());
    attachmentRows_ = widgetOf(
        column({socket, heading("Bone"), bone_, row({pushButton(useSelected), pushButton(changeFile), Stretch()})}));
    auto* ik = new IkPanel(editor);
    addActions(QList{makeSeparator(this)} + ik->actions());
    QVBoxLayout* all =
        column({listButtons, list_, advice_, attachmentRows_, row({transformTitle_, Stretch(), toolButton(reset)}),
                transform_, row({copy_, Stretch()}), ik},
               8);
    all->setStretchFactor(list_, 1);
    setLayout(column({scrolling(widgetOf(all))}));

    const auto enableUseSelected = [this, useSelected] {
        useSelected->setEnabled(editor_.selection.attachment() && editor_.selection.node());
    };
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.empty())
                    editor_.selection.selectAttachment(selected[0].top() > 0 ? std::optional(selected[0].top() - 1)
                                                                             : std::nullopt);
            });
    connect(&editor.selection, &Selection::nodeChanged, this, enableUseSelected);
    connect(&editor.selection, &Selection::attachmentChanged, this, enableUseSelected);
    connect(&editor.selection, &Selection::attachmentChanged, this, &AttachPanel::refresh);
    connect(&editor.document, &Document::changed, this, &AttachPanel::refresh);
    connect(&editor.view, &ViewState::modeChanged, this, &AttachPanel::refresh);
    enableUseSelected();
    refresh();
}

QLayout* AttachPanel::addListActions() {
    QAction* addProp =
        makeAction(this, {"Add Prop…", "Put a model on the selected socket or bone, or in the right hand"}, [this] {
            askForFiles(
                this, "Choose Props", modelFilter(), true, [this](const Paths& files) { addProps(files); },
                nearestProp(editor_));
        });
    QAction* addSocket =
        makeAction(this, {"Add Socket", "Name a place on the selected bone, which export writes as a node"},
                   [this] { add("Add Socket", {.bone = defaultAttachmentBone(editor_), .name = "socket"}); });
    addProp->setIconText("+ Prop");
    addSocket->setIconText("+ Socket");
    needAttachment_ = {
        makeAction(this,
                   {"Duplicate Attachment", "Add another like the selected one", "duplicate", {QKeySequence("Ctrl+D")}},
                   [this] { add("Duplicate Attachment", *editor_.selection.attachment()); }),
        makeAction(
            this,
            {"Mirror Attachment", "Add its mirror image on the other side's bone", "mirror", {QKeySequence("Ctrl+M")}},
            [this] { mirror(); }),
        makeAction(
            this, {"Remove Attachment", "Remove the selected attachment", "remove", {QKeySequence::Delete}}, [this] {
                editor_.document.edit("Remove Attachment",
                                      [index = editor_.selection.attachmentIndex().value_or(0)](Workspace& workspace) {
                                          if (index < std::ssize(workspace.attachments))
                                              workspace.attachments.erase(workspace.attachments.begin() + index);
                                      });
            })};
    addActions(QList{addProp, addSocket} + needAttachment_);
    QHBoxLayout* buttons = row({pushButton(addProp), pushButton(addSocket), Stretch()}, 4);
    for (QAction* action : needAttachment_) buttons->addWidget(toolButton(action));
    return buttons;
}

QMenu* AttachPanel::makeCopyMenu() {
    QMenu* menu = makeMenu(this, "Copy Grip");
    for (const auto& format : {std::pair("JSON", GripFormat::json),
                               {"glm", GripFormat::glm},
                               {"raylib", GripFormat::raylib},
                               {"MonoGame", GripFormat::monogame},
                               {"three.js", GripFormat::threejs},
                               {"Unity", GripFormat::unity},
                               {"Unreal", GripFormat::unreal},
                               {"Godot", GripFormat::godot},
                               {"Bevy", GripFormat::bevy}})
        menu->addAction(
            makeAction(this, {QString("Copy Grip for %1").arg(format.first), "In its own axes, units and bone names"},
                       [this, format] {
                           const Attachment* attachment = editor_.selection.attachment();
                           if (!attachment) return;
                           QApplication::clipboard()->setText(
                               qs(formatGrip(*attachment, format.second, *editor_.character().model)));
                           editor_.notices.post(
                               {Severity::info,
                                QString("Copied the grip on '%1' for %2.").arg(shown(attachment->bone), format.first)});
                       }));
    return menu;
}

void AttachPanel::add(const QString& name, Attachment attachment) {
    if (!attachment.name.empty()) attachment.name = freeSocketName(editor_, attachment.name);
    editor_.document.edit(name, [&](Workspace& workspace) { workspace.attachments.push_back(attachment); });
    showNewAttachment(editor_);
}

void AttachPanel::addProps(const std::vector<std::filesystem::path>& files) {
    const std::string bone = defaultAttachmentBone(editor_);
    const std::optional<int> index = editor_.selection.attachmentIndex();
    const Attachment* socket = editor_.selection.attachment();
    if (index && socket && socket->file.empty() && files.size() == 1 &&
        (!editor_.selection.node() || socket->bone == bone))
        replaceProp(editor_, *index, files.front());
    else
        attachProps(editor_, files, bone);
}

void AttachPanel::mirror() {
    const Attachment& attachment = *editor_.selection.attachment();
    if (const std::optional<Attachment> mirrored = mirrorAttachment(editor_.character().skeleton(), attachment))
        add("Mirror Attachment", *mirrored);
    else
        editor_.notices.post(
            {Severity::warning, QString("'%1' has no twin on the other side, so there is nowhere to mirror it to.")
                                    .arg(shown(attachment.bone))});
}

void AttachPanel::refresh() {
    const Attachment* attachment = editor_.selection.attachment();
    setEnabled(!editor_.document.isEmpty());
    for (QAction* action : actions().mid(0, 2)) action->setEnabled(isEnabled());
    for (QAction* action : needAttachment_) action->setEnabled(attachment != nullptr);
    // In another mode, Delete would remove an attachment that nothing shows as selected.
    needAttachment_[2]->setEnabled(attachment && editor_.view.options().mode == attachMode);
    list_->setCurrentIndex(list_->model()->index(editor_.selection.attachmentIndex().value_or(-1) + 1, 0));
    advice_->setVisible(editor_.workspace().attachments.empty());
    attachmentRows_->setVisible(attachment != nullptr);
    copy_->setEnabled(attachment != nullptr);
    if (attachment) bone_->setBone(attachment->bone);
    transformTitle_->setText(attachment ? "Grip" : "The character's placement");
    transform_->setTransform(selectedTransform(editor_));
}

} // namespace rigscope
