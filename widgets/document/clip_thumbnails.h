#pragma once

#include "widgets/document/background_task.h"
#include "widgets/document/document.h"

#include <QImage>
#include <QTimer>

#include <map>
#include <set>

namespace rigscope {

/// A small picture of each of the character's clips. Only those that are asked for are drawn, in the background.
class ClipThumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int side = 144;

    explicit ClipThumbnails(const Document& document);

    /// Null until it is ready, and for good if nothing can be drawn here.
    [[nodiscard]] QImage of(int clip);

    [[nodiscard]] bool isBusy() const { return gathering_.isActive() || task_.isBusy(); }

signals:
    void ready(int clip);

private:
    void drawWanted();

    const Document& document_;
    std::map<int, QImage> images_;
    std::set<int> wanted_;
    QTimer gathering_;
    BackgroundTask task_;
};

} // namespace rigscope
