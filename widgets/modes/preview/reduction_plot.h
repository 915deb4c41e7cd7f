#pragma once

#include "engine/scene/edit_distance.h"

#include <QWidget>

namespace rigscope {

/// The size of a clip's keys against the error that reducing them makes. A click picks a tolerance.
class ReductionPlot : public QWidget {
public:
    explicit ReductionPlot(std::function<void(float tolerance)> onPick);

    /// `points` are those of tryReductions, and `now` is the edit as it is set.
    void showPoints(std::vector<ReductionPoint> points, const ReductionPoint& now);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF area() const;
    [[nodiscard]] QPointF placeOf(const ReductionPoint& point) const;

    std::function<void(float)> onPick_;
    std::vector<ReductionPoint> points_;
    ReductionPoint now_;
    int firstDecade_ = 0; ///< Powers of ten, in metres.
    int lastDecade_ = 1;
};

} // namespace rigscope
