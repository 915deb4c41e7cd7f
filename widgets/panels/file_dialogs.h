#pragma once

#include "widgets/document/file_operations.h"

#include <QWidget>

class QMimeData;

/// File dialogs that start in the folder last used. Playback goes on behind them.
namespace rigscope {

[[nodiscard]] QString modelFilter(bool withWorkspaces = false);

/// With `beside`, it starts in that file's folder.
void askForFiles(QWidget* parent, const QString& title, const QString& filter, bool several,
                 std::function<void(const Paths&)> onChosen, const std::filesystem::path& beside = {});
void askForFolder(QWidget* parent, const QString& title, std::function<void(const Paths&)> onChosen);

/// The extension of `suggested` is added to a name that has none.
void askWhereToSave(QWidget* parent, const QString& title, const QString& filter,
                    const std::filesystem::path& suggested, std::function<void(const std::filesystem::path&)> onChosen);

/// For the first of the workspace's files that cannot be opened.
void askToRelink(QWidget* parent, Editor& editor);

/// The local files of a drag.
[[nodiscard]] Paths pathsIn(const QMimeData& data);

} // namespace rigscope
