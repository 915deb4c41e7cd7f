#pragma once

#include "widgets/document/file_operations.h"

#include <QLockFile>
#include <QTimer>

namespace rigscope {

/// Keeps a copy of unsaved edits on disk, and offers back those that a crash left behind.
class Recovery : public QObject {
public:
    explicit Recovery(Editor& editor);

    /// A window that closes in good order leaves no copy.
    ~Recovery() override;

    /// Posts a notice for each copy whose window no longer runs.
    void offerLeftovers(const ConfirmReplace& confirm);

private:
    void writeCopy();

    Editor& editor_;
    QString copy_;
    QLockFile lock_;
    QTimer delay_;
    bool warned_ = false;
};

} // namespace rigscope
