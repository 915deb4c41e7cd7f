#pragma once

#include "widgets/document/file_operations.h"

#include <QAction>

namespace rigscope {

/// Steps through the models of the character's folder, in the order of a file manager.
class FolderBrowser : public QObject {
public:
    FolderBrowser(Editor& editor, ConfirmReplace confirm, QObject* parent);

    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }

private:
    void step(int direction);

    Editor& editor_;
    ConfirmReplace confirm_;
    QList<QAction*> actions_;
    std::filesystem::path reached_; ///< It may still be loading, or be unreadable. The next step goes on from it.
};

} // namespace rigscope
