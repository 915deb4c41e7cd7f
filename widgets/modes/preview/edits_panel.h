#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QListWidget>

namespace rigscope {

/// The edits of the character and of the clip that plays, and the tools that add more. Its actions() are for the Edit
/// menu.
class EditsPanel : public QWidget {
public:
    explicit EditsPanel(Editor& editor);

private:
    void refresh();
    void askToCopy();

    Editor& editor_;
    QListWidget* list_ = new QListWidget;
    QLabel* advice_ = hint("No edits yet. Add one with the tools above, or press Fix on a problem.");
    std::vector<EditPlace> places_; ///< For each row.
    QAction* remove_ = nullptr;
    QAction* copy_ = nullptr;
};

} // namespace rigscope
