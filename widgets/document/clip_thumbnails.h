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

    ClipThumbnails(const Document& document, Notices& notices);

    /// Null until it is ready, and for good if it cannot be drawn, which a notice says. After an edit of that clip, the
    /// old picture stands in for the new one.
    [[nodiscard]] QImage of(int clip);

    [[nodiscard]] bool isBusy() const { return gathering_.isActive() || task_.isBusy(); }

signals:
    void ready(int clip);

private:
    struct Thumbnail {
        QImage image;
        std::optional<Clip> clip; ///< As it was when the picture was last asked for.
    };

    void drawWanted();

    const Document& document_;
    Notices& notices_;
    bool hasReportedFailure_ = false;
    std::map<ClipRef, Thumbnail> thumbnails_;
    std::set<ClipRef> wanted_;
    QTimer gathering_;
    BackgroundTask task_;
};

} // namespace rigscope
