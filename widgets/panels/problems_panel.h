#pragma once

#include "engine/scene/fixes.h"
#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/models/problem_model.h"

namespace rigscope {

/// The findings, and what to check for. Its actions() are for the Check menu.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Editor& editor);

private:
    QLayout* addFilters();
    QWidget* addDetails();
    QLayout* addActionsAndButtons();
    QMenu* makeEngineMenu();
    [[nodiscard]] Findings selected() const;
    [[nodiscard]] std::vector<Fix> fixesOf(const Finding& finding) const;
    void fixSelected();
    void muteSelected(bool wholeKinds);
    void unfold();
    void refresh();

    Editor& editor_;
    ProblemModel* model_;
    ItemList* list_;
    std::set<QString> unfolded_;
    QLabel* message_ = label();
    QLabel* advice_ = label();
    QLabel* place_ = hint();
    QAction* applyFix_ = nullptr;
    QAction* fixAll_ = nullptr;
    QAction* mute_ = nullptr;
    QAction* muteKind_ = nullptr;
};

} // namespace rigscope
