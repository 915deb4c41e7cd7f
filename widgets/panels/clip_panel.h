#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/models/clip_model.h"

#include <QSortFilterProxyModel>

namespace rigscope {

/// The clips by file. Its actions() are for the menu bar.
class ClipPanel : public QWidget {
public:
    explicit ClipPanel(Editor& editor);

    /// Adding, promoting and removing clip files.
    [[nodiscard]] const QList<QAction*>& fileActions() const { return fileActions_; }
    [[nodiscard]] const QList<QAction*>& editActions() const { return editActions_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void publishOrder();
    void addEditActions();
    void arrange();
    void showCurrent();
    void step(int direction);
    [[nodiscard]] int currentSource() const;

    Editor& editor_;
    ClipModel* model_;
    QSortFilterProxyModel* filtered_;
    ItemList* list_;
    QList<QAction*> fileActions_;
    QList<QAction*> editActions_;
};

} // namespace rigscope
