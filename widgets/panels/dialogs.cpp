#include "widgets/panels/dialogs.h"

#include "widgets/text.h"

#include <QDialog>

namespace rigscope {

QDialogButtonBox* openDialog(QWidget* parent, const QString& title, QVBoxLayout* content,
                             std::function<void()> onAccept) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    content->addWidget(buttons);
    dialog->setLayout(content);
    buttons->button(QDialogButtonBox::Ok)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(onAccept));
    dialog->open();
    return buttons;
}

ClipChecklist::ClipChecklist(const char* name, const Character& character, bool ticked,
                             const std::function<void()>& onChange) {
    list_->setObjectName(name);
    for (int clip = 0; clip < character.clips.size(); ++clip) list_->addItem(shown(character.clipTitle(clip)));
    const auto tickAll = [this](bool on) {
        const QSignalBlocker quiet(list_);
        for (int clip = 0; clip < list_->count(); ++clip)
            list_->item(clip)->setCheckState(on ? Qt::Checked : Qt::Unchecked);
    };
    tickAll(ticked);
    const auto button = [&](const ActionSpec& spec, bool on) {
        return pushButton(makeAction(this, spec, [tickAll, on, onChange] {
            tickAll(on);
            if (onChange) onChange();
        }));
    };
    setLayout(column({list_, row({button({"All", "Tick every clip"}, true),
                                  button({"None", "Untick every clip"}, false), Stretch()})}));
    if (onChange) connect(list_, &QListWidget::itemChanged, this, onChange);
}

std::vector<int> ClipChecklist::ticked() const {
    std::vector<int> clips;
    for (int clip = 0; clip < list_->count(); ++clip)
        if (list_->item(clip)->checkState() == Qt::Checked) clips.push_back(clip);
    return clips;
}

} // namespace rigscope
