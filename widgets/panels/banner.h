#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QFrame>
#include <QPointer>

namespace rigscope {

/// Floats over the top of the viewport, which so keeps its size: the progress of a load, notices, and files that are
/// missing.
class Banner : public QWidget {
    Q_OBJECT

public:
    Banner(Editor& editor, QWidget& covered);

signals:
    /// How far down it reaches, in pixels.
    void resized(int bottom);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QFrame* addNotice(const Notice& notice);

    void dismissPassing();
    void showMissingFiles();

    Editor& editor_;

    QList<QPointer<QFrame>> passing_;
    bool isGathering_ = false; ///< What one action has to say does not replace itself.
    QPointer<QFrame> missing_;
    QString missingText_;
};

} // namespace rigscope
