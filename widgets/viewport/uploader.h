#pragma once

#include "engine/render/renderer.h"
#include "widgets/document/editor.h"

#include <QTimer>

namespace rigscope {

/// Keeps large meshes and textures from freezing the window. They are prepared in the background, with progress and
/// Cancel, and reach the driver in batches, one with each frame.
class Uploader : public QObject {
    Q_OBJECT

public:
    explicit Uploader(Editor& editor);

    /// Does the next step, with the renderer's context current. Returns whether the frame's figures can be drawn now.
    [[nodiscard]] bool advance(Renderer& renderer, const Frame& frame);

signals:
    void frameWanted();

private:
    struct Handover;

    void start(std::vector<Upload> uploads);
    void withhold(const QString& reason, const QString& choice);

    Editor& editor_;
    std::shared_ptr<Handover> handover_; ///< Null unless a job is under way.
    QTimer polling_;
    bool isWithheld_ = false;
    bool allowsHeavy_ = false;
};

} // namespace rigscope
