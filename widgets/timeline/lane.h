#pragma once

#include "widgets/timeline/time_axis.h"

#include <QPainter>
#include <QString>

#include <functional>
#include <vector>

namespace rigscope {

/// A row of the timeline.
struct Lane {
    /// Gets the time under the pointer as a drag goes on.
    using Drag = std::function<void(double time)>;

    QString title;
    std::function<void(QPainter& painter, const QRectF& row, const TimeAxis& axis)> paint;

    /// Optional. Returns the drag that a press at `x` starts, or none to scrub as usual.
    std::function<Drag(double x, const TimeAxis& axis)> press = {};
    bool fillsHeight = false;
};

using Lanes = std::vector<Lane>;

} // namespace rigscope
