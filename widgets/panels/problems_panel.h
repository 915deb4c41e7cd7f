#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/models/problem_model.h"

namespace rigscope {

/// The findings, and what to check for. Its actions() make the Check menu.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Editor& editor);

private:
    QMenu* makeEngineMenu();
    [[nodiscard]] const Finding* current() const;
    void goTo(const Finding& finding);
    void refresh();

    Editor& editor_;
    ProblemModel* model_;
    ItemList* list_;
    QLabel* fix_ = hint();
    QAction* mute_ = nullptr;
};

} // namespace rigscope
