#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/models/verdict_model.h"

namespace rigscope {

/// How each clip plays in each of the workspace's engines. A click shows the worst moment.
class VerdictPanel : public QWidget {
public:
    explicit VerdictPanel(Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void scrollToClip();
    void askOnce();
    void goTo(const QModelIndex& index);
    /// The selected one if a clip goes wrong there, else the first such, else null.
    [[nodiscard]] const EngineVerdict* engineToFix() const;
    void refresh();

    Editor& editor_;
    VerdictModel* model_;
    ItemList* table_;
    QLabel* cause_ = hint();
    QAction* makeWork_ = nullptr;
};

} // namespace rigscope
