#pragma once

#include "widgets/document/file_operations.h"

#include <QMenu>

namespace rigscope {

/// Opening, saving and exporting, with the recent files and the question about unsaved edits.
class FileMenu : public QMenu {
public:
    FileMenu(Editor& editor, QWidget* window, const QList<QAction*>& clipFileActions);

    /// `then` runs once they are open. Files that are opened with one stay out of the recent list.
    void open(const Paths& paths, bool mayAddAsClips = false, std::function<void()> then = {});

    /// Runs `proceed` at once if nothing is unsaved; otherwise after the user has saved or given up the edits.
    void confirmDiscard(const std::function<void()>& proceed);

private:
    void save(bool askForName, const std::function<void()>& then = {});
    static void remember(const Paths& paths);
    void askAboutChangedFile(const std::function<void()>& overwrite, const std::function<void()>& saveAs);
    void listRecent();

    Editor& editor_;
    QMenu* recent_;
};

} // namespace rigscope
