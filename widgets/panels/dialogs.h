#pragma once

#include "engine/scene/character.h"
#include "widgets/controls.h"

#include <QDialogButtonBox>
#include <QListWidget>

/// What the dialogs share.
namespace rigscope {

/// Opens a dialog with OK and Cancel under `content`. It deletes itself when it closes.
QDialogButtonBox* openDialog(QWidget* parent, const QString& title, QVBoxLayout* content,
                             std::function<void()> onAccept);

/// A character's clips with a tick each, and buttons for all and none.
class ClipChecklist : public QWidget {
public:
    ClipChecklist(const char* name, const Character& character, bool ticked,
                  const std::function<void()>& onChange = {});

    /// Indices into the character's clips.
    [[nodiscard]] std::vector<int> ticked() const;

private:
    QListWidget* list_ = new QListWidget;
};

} // namespace rigscope
