#include "widgets/modes/preview/reduction_plot.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace rigscope {

ReductionPlot::ReductionPlot(std::function<void(float)> onPick) : onPick_(std::move(onPick)) {
    setObjectName("reductionPlot");
    setFixedHeight(130);
    setToolTip("The keys' size against how far a vertex ends up off. Click a point to use its tolerance");
}

void ReductionPlot::showPoints(std::vector<ReductionPoint> points, const ReductionPoint& now) {
    points_ = std::move(points);
    now_ = now;
    float largest = std::max(now.distance, 1e-4F);
    for (const ReductionPoint& point : points_) largest = std::max(largest, point.distance);
    lastDecade_ = static_cast<int>(std::ceil(std::log10(largest)));
    firstDecade_ = lastDecade_ - 4;
    update();
}

QRectF ReductionPlot::area() const {
    const int line = fontMetrics().height();
    return rect().adjusted(10, line + 8, -10, -line - 6);
}

QPointF ReductionPlot::placeOf(const ReductionPoint& point) const {
    const double across = (std::log10(std::max(point.distance, 1e-12F)) - static_cast<double>(firstDecade_)) /
                          (lastDecade_ - firstDecade_);
    const double up =
        static_cast<double>(point.bytes) / static_cast<double>(std::max<std::size_t>(points_.front().bytes, 1));
    return {area().left() + area().width() * std::max(across, 0.0),
            area().bottom() - area().height() * std::min(up, 1.0)};
}

void ReductionPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::tones().base);
    if (points_.empty()) return;
    const QRectF plot = area();
    for (int decade = firstDecade_ + 1; decade < lastDecade_; ++decade) {
        const double x = placeOf({.distance = std::pow(10.F, static_cast<float>(decade))}).x();
        painter.setPen(theme::tones().raised);
        painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        painter.setPen(theme::tones().dimText);
        painter.drawText(QRectF(x - 40, plot.bottom() + 2, 80, fontMetrics().height()), Qt::AlignHCenter,
                         QString("%1 mm").arg(std::pow(10, decade + 3)));
    }
    painter.drawText(rect().adjusted(10, 3, -10, 0), Qt::AlignLeft, inBytes(points_.front().bytes) + " unreduced");
    painter.setPen(theme::tones().line);
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());

    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF curve;
    for (const ReductionPoint& point : points_) curve << placeOf(point);
    painter.setPen(QPen(theme::tones().dimText, 1.5));
    painter.drawPolyline(curve);
    painter.setBrush(theme::tones().dimText);
    for (const QPointF& place : curve) painter.drawEllipse(place, 1.5, 1.5);
    painter.setPen(theme::tones().accent);
    painter.setBrush(theme::tones().accent);
    painter.drawEllipse(placeOf(now_), 4, 4);
    painter.drawText(rect().adjusted(10, 3, -10, 0), Qt::AlignRight, inBytes(now_.bytes) + " now");
}

void ReductionPlot::mousePressEvent(QMouseEvent* event) {
    if (points_.size() < 2) return;
    onPick_(std::ranges::min(std::span(points_).subspan(1), {}, [&](const ReductionPoint& point) {
                return std::abs(placeOf(point).x() - event->position().x());
            }).tolerance);
}

} // namespace rigscope
