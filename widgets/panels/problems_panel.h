#pragma once

#include "engine/scene/fixes.h"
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
    [[nodiscard]] std::vector<Fix> currentFixes() const;
    void fixCurrent();
    void goTo(const Finding& finding);
    void refresh();

    Editor& editor_;
    ProblemModel* model_;
    ItemList* list_;
    QLabel* fix_ = hint();
    QAction* applyFix_ = nullptr;
    QAction* fixAll_ = nullptr;
    QAction* mute_ = nullptr;
};

} // namespace rigscope
