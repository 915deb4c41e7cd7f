#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QStandardItemModel>

namespace rigscope {

/// Marks clips and takes notes, and lists what must be redone. Its actions() are for the menu bar, and work in any
/// mode.
class NotesPanel : public QWidget {
public:
    explicit NotesPanel(Editor& editor);

private:
    QAction* markAction(Mark mark, const ActionSpec& spec);
    /// With no index, a new one on the frame and the bone of the moment.
    void askForNote(std::optional<int> index);
    [[nodiscard]] std::optional<int> selectedNote() const;
    void goTo(const QModelIndex& row);
    void refresh();

    Editor& editor_;
    QLabel* tally_ = hint();
    QStandardItemModel* rows_ = new QStandardItemModel(0, 1, this);
    ItemList* list_ = new ItemList("notes", rows_);
    std::pair<Review, std::weak_ptr<const Character>> listed_;
};

} // namespace rigscope
