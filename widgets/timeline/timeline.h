#pragma once

#include "widgets/document/editor.h"
#include "widgets/timeline/lane.h"

#include <QPixmap>
#include <QWidget>

namespace rigscope {

/// A ruler in frames and seconds, lanes under it, and the playhead. Dragging scrubs, and the wheel zooms.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Editor& editor);

    [[nodiscard]] const TimeAxis& axis() const { return axis_; }
    [[nodiscard]] const Lanes& lanes() const { return lanes_; }
    [[nodiscard]] QRectF laneRect(std::size_t lane) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void rebuildLanes();
    void fit();
    void invalidate();
    void movePlayhead();
    void paintBackdrop();
    void paintRuler(QPainter& painter) const;
    [[nodiscard]] double rulerHeight() const;
    [[nodiscard]] QRect playheadArea() const;

    Editor& editor_;
    TimeAxis axis_;
    Lanes lanes_;
    Lane::Drag drag_;
    double fittedDuration_ = -1;
    QPixmap backdrop_; ///< All but the playhead, which is all that changes during playback.
    QRect paintedPlayhead_;
    double lastX_ = 0;
};

} // namespace rigscope
