#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QFrame>
#include <QPointer>

namespace rigscope {

/// Above the viewport: the progress of a load, notices, and files that are missing.
class Banner : public QWidget {
public:
    explicit Banner(Editor& editor);

private:
    QFrame* addNotice(const Notice& notice);

    void showMissingFiles();

    Editor& editor_;

    QPointer<QFrame> passing_;
    QPointer<QFrame> missing_;
    QString missingText_;
};

} // namespace rigscope
