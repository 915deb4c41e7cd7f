#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <vector>

namespace rigscope {

/// Says when any of some files may have changed, and has then been left alone for a moment. It copes with files that
/// are replaced by renaming, and with files and folders that do not exist yet.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    void watch(std::vector<std::filesystem::path> files);

signals:
    void settled();

private:
    void rewatch();

    std::vector<std::filesystem::path> files_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;
};

} // namespace rigscope
