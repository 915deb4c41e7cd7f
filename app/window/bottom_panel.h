#pragma once

#include "widgets/document/editor.h"

#include <QAction>
#include <QWidget>

namespace rigscope {

/// The transport, with the timeline or the engines' verdicts under it.
class BottomPanel : public QWidget {
public:
    /// `makeRoom` hears whether the page that comes up needs more height than the timeline.
    BottomPanel(Editor& editor, const std::function<void(bool)>& makeRoom);

    [[nodiscard]] const QList<QAction*>& playbackActions() const { return playbackActions_; }
    [[nodiscard]] const QList<QAction*>& checkActions() const { return checkActions_; }

private:
    QList<QAction*> playbackActions_;
    QList<QAction*> checkActions_;
};

} // namespace rigscope
