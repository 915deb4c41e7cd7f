#include "widgets/modes/attach/socket_fields.h"

#include "widgets/text.h"

namespace rigscope {

std::string freeSocketName(const Editor& editor, const std::string& wanted) {
    std::string name = wanted;
    const std::vector<Attachment>& attachments = editor.document.latestWorkspace().attachments;
    for (int number = 2;
         editor.character().skeleton().find(name) || std::ranges::count(attachments, name, &Attachment::name) > 0;
         ++number)
        name = fmt::format("{}_{}", wanted, number);
    return name;
}

SocketFields::SocketFields(Editor& editor)
    : editor_(editor),
      trail_(makeToggle(this, {"Socket Trail", "Draw the path of this socket, such as a sword's arc"}, [this](bool on) {
          if (const Attachment* socket = editor_.selection.attachment())
              editor_.document.edit("Set Trail", [on, name = socket->name](Workspace& workspace) {
                  workspace.motion.trails.erase(name);
                  if (on) workspace.motion.trails.insert(name);
              });
      })) {
    name_->setObjectName("Socket Name");
    name_->setPlaceholderText("none: name it to export it");
    name_->setToolTip("Export writes a node of this name here, for the game to attach to");
    trail_->setIconText("Trail");
    addAction(trail_);
    setLayout(row({heading("Socket"), name_, pushButton(trail_)}));
    connect(name_, &QLineEdit::editingFinished, this, &SocketFields::rename);
    connect(name_, &QLineEdit::returnPressed, name_, &QWidget::clearFocus);
    connect(&editor.selection, &Selection::attachmentChanged, this, &SocketFields::refresh);
    connect(&editor.document, &Document::changed, this, &SocketFields::refresh);
    refresh();
}

void SocketFields::rename() {
    const std::optional<int> index = editor_.selection.attachmentIndex();
    const Attachment* socket = editor_.selection.attachment();
    const std::string name = name_->text().trimmed().toStdString();
    if (!socket || !index || name == socket->name) return;
    if (!name.empty() && freeSocketName(editor_, name) != name) {
        editor_.notices.post(
            {Severity::warning, shown(fmt::format("It was not renamed: a bone or a socket is named '{}'.", name))});
        refresh();
        return;
    }
    editor_.document.edit("Name Socket", [&](Workspace& workspace) {
        if (*index >= std::ssize(workspace.attachments)) return;
        const std::string old = std::exchange(workspace.attachments[*index].name, name);
        if (workspace.motion.trails.erase(old) > 0 && !name.empty()) workspace.motion.trails.insert(name);
    });
}

void SocketFields::refresh() {
    const Attachment* socket = editor_.selection.attachment();
    const std::string name = socket ? socket->name : "";
    name_->setText(qs(name));
    trail_->setEnabled(!name.empty());
    trail_->setChecked(!name.empty() && editor_.workspace().motion.trails.contains(name));
}

} // namespace rigscope
