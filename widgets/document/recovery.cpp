#include "widgets/document/recovery.h"

#include "engine/core/files.h"
#include "engine/workspace/workspace_file.h"
#include "widgets/text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace rigscope {
namespace {

QDir recoveryFolder() {
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
    QDir().mkpath(folder);
    return {folder};
}

/// Beside each copy lies the path of the file that it belongs to.
QString originFileOf(const QString& copy) {
    return copy + ".origin";
}
/// And what that file held when the edits began.
QString baseFileOf(const QString& copy) {
    return copy + ".base";
}

QString lockOf(const QString& copy) {
    return copy + ".lock";
}

void discard(const QString& copy) {
    QFile::remove(copy);
    QFile::remove(originFileOf(copy));
    QFile::remove(baseFileOf(copy));
}

bool isAbandoned(const QString& copy) {
    QLockFile lock(lockOf(copy));
    lock.setStaleLockTime(0);
    return lock.tryLock();
}

} // namespace

Recovery::Recovery(Editor& editor)
    : editor_(editor),
      copy_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + qs(workspaceExtension))),
      lock_(lockOf(copy_)) {
    lock_.tryLock();
    delay_.setSingleShot(true);
    delay_.setInterval(500);
    connect(&delay_, &QTimer::timeout, this, &Recovery::writeCopy);
    const auto schedule = [this] {
        if (!delay_.isActive()) delay_.start();
    };
    connect(&editor.document, &Document::changed, this, schedule);
    connect(&editor.document.history(), &QUndoStack::cleanChanged, this, schedule);
}

Recovery::~Recovery() {
    discard(copy_);
}

void Recovery::writeCopy() {
    if (!editor_.document.isModified()) {
        discard(copy_);
        return;
    }
    const Result<> written =
        writeFileAtomically(toPath(originFileOf(copy_)), editor_.document.file().string())
            .and_then([this] { return writeFileAtomically(toPath(baseFileOf(copy_)), editor_.document.savedText()); })
            .and_then([this] { return writeWorkspace(editor_.workspaceToSave(), toPath(copy_)); });
    if (!written && !std::exchange(warned_, true))
        editor_.notices.post(
            {Severity::warning, "Unsaved edits will not survive a crash: " + shown(written.error().message())});
}

void Recovery::offerLeftovers(const ConfirmReplace& confirm) {
    for (const QFileInfo& entry :
         recoveryFolder().entryInfoList({"*" + qs(workspaceExtension)}, QDir::Files, QDir::Time)) {
        const QString copy = entry.filePath();
        const Result<Workspace> workspace = readWorkspace(toPath(copy));
        if (!workspace || !isAbandoned(copy)) continue;
        const std::filesystem::path origin = utf8Path(readFile(toPath(originFileOf(copy))).value_or(""));
        const auto adopt = [this, copy, origin] {
            editor_.document.markSaved(origin);
            if (const Result<std::string> base = readFile(toPath(baseFileOf(copy))))
                editor_.document.setSavedText(*base);
            editor_.document.history().resetClean();
            writeCopy();
            if (QFile::exists(copy_)) discard(copy);
        };
        editor_.notices.post({Severity::warning,
                              QString("Rigscope closed with unsaved edits to %1.")
                                  .arg(fileNameOf(origin.empty() ? workspace->character : origin)),
                              {{"Recover",
                                [this, copy, confirm, adopt] {
                                    openFiles(editor_, {toPath(copy)}, {confirm, false, adopt});
                                }},
                               {"Discard", [copy] { discard(copy); }}},
                              true});
    }
}

} // namespace rigscope
