#include "widgets/document/file_watch.h"

#include "widgets/assign.h"
#include "widgets/text.h"

#include <QSet>

namespace rigscope {

FileWatch::FileWatch() {
    quiet_.setSingleShot(true);
    quiet_.setInterval(150);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
    // Other files in a busy folder must not put it off for ever.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!quiet_.isActive()) quiet_.start();
    });
    connect(&quiet_, &QTimer::timeout, this, [this] {
        rewatch();
        emit settled();
    });
}

void FileWatch::watch(std::vector<std::filesystem::path> files) {
    if (!assignChanges(files_, std::move(files))) return;
    rewatch();
    // One of them may have changed between being read and being watched.
    if (!files_.empty()) quiet_.start();
}

void FileWatch::rewatch() {
    QSet<QString> paths;
    for (const std::filesystem::path& file : files_) {
        std::error_code ignored;
        if (exists(file, ignored)) paths << fromPath(file);
        std::filesystem::path folder = file.parent_path();
        while (folder.has_relative_path() && !exists(folder, ignored)) folder = folder.parent_path();
        if (!folder.empty()) paths << fromPath(folder);
    }
    // A watch follows the file that it was set on, not its name.
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty()) watcher_.removePaths(old);
    if (!paths.empty()) watcher_.addPaths(paths.values());
}

} // namespace rigscope
