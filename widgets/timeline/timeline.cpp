#include "widgets/timeline/timeline.h"

#include "widgets/assign.h"
#include "widgets/controls.h"
#include "widgets/round_step.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/timeline/curve_lane.h"
#include "widgets/timeline/key_lanes.h"
#include "widgets/timeline/motion_lanes.h"

#include <QMouseEvent>

namespace rigscope {
namespace {

constexpr int titleWidth = 96;
constexpr int margin = 14;

} // namespace

Timeline::Timeline(Editor& editor) : editor_(editor) {
    setObjectName("timeline");
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(84);
    setToolTip("Drag to scrub; hold Shift to go between frames. The wheel zooms, and the middle button pans.");

    const auto zoomBy = [this](double factor) {
        axis_.zoom(factor, axis_.toX(editor_.playback.time()));
        invalidate();
    };
    addAction(makeAction(this,
                         {"Zoom Timeline In", "Show less time around the playhead", {}, {Qt::Key_Plus, Qt::Key_Equal}},
                         [zoomBy] { zoomBy(2); }));
    addAction(makeAction(this, {"Zoom Timeline Out", "Show more time around the playhead", {}, {Qt::Key_Minus}},
                         [zoomBy] { zoomBy(0.5); }));
    connect(&editor.playback, &Playback::spanChanged, this, &Timeline::fit);
    connect(&editor.document, &Document::changed, this, &Timeline::rebuildLanes);
    connect(&editor.view, &ViewState::changed, this, &Timeline::rebuildLanes);
    connect(&editor.playback, &Playback::stateChanged, this, [this, rate = 0.0]() mutable {
        if (assignChanges(rate, editor_.playback.frameRate())) invalidate();
    });
    connect(&editor.playback, &Playback::timeChanged, this, &Timeline::movePlayhead);
    connect(&editor.selection, &Selection::nodeChanged, this, &Timeline::rebuildLanes);
    fit();
}

/// Not during a drag, which would lose its hold if the scale changed under it.
void Timeline::fit() {
    if (!drag_ && assignChanges(fittedDuration_, editor_.playback.duration())) axis_.setDuration(fittedDuration_);
    rebuildLanes();
}

void Timeline::rebuildLanes() {
    const bool curves = editor_.view.options().showCurves;
    if (curves) {
        lanes_ = {curveLane(editor_)};
    } else if (editor_.playback.blend()) {
        lanes_ = blendLanes(editor_);
    } else {
        lanes_ = markLanes(editor_);
        std::ranges::move(keyLanes(editor_), std::back_inserter(lanes_));
    }
    setMinimumHeight(qRound(rulerHeight()) +
                     (curves ? 150 : std::clamp(static_cast<int>(lanes_.size()), 3, 8) * fontMetrics().height() + 4));
    invalidate();
}

void Timeline::invalidate() {
    backdrop_ = {};
    update();
}

void Timeline::movePlayhead() {
    const TimeAxis before = axis_;
    if (!drag_) axis_.reveal(editor_.playback.time());
    if (axis_ != before) invalidate();
    update(QRegion(paintedPlayhead_).united(playheadArea()));
}

double Timeline::rulerHeight() const {
    return 2 * fontMetrics().height() + 4;
}

QRectF Timeline::laneRect(std::size_t lane) const {
    const double laneHeight = std::min((height() - rulerHeight() - 2) / static_cast<double>(lanes_.size()),
                                       lanes_[lane].fillsHeight ? 1e6 : 26.0);
    return {titleWidth, rulerHeight() + 1 + laneHeight * static_cast<double>(lane),
            static_cast<double>(width() - titleWidth), laneHeight};
}

QRect Timeline::playheadArea() const {
    return {static_cast<int>(std::clamp(axis_.toX(editor_.playback.time()), -100.0, width() + 100.0)) - 8, 0, 17,
            height()};
}

void Timeline::paintRuler(QPainter& painter) const {
    const double rate = editor_.playback.frameRate();
    const double rowHeight = rulerHeight() / 2;
    // `step` and the marks' numbers are in units of `unit` seconds.
    const auto forEachMark = [&](double unit, double step, const auto& mark) {
        for (auto count = static_cast<qint64>(std::ceil(axis_.start() / unit / step - 1e-6));
             static_cast<double>(count) * step * unit <= axis_.end() + 1e-6; ++count)
            mark(static_cast<double>(count) * step, std::round(axis_.toX(static_cast<double>(count) * step * unit)));
    };
    const auto write = [&](double x, double y, const QString& text) {
        painter.drawText(QRectF(x - 50, y, 100, rowHeight), Qt::AlignCenter, text);
    };

    const double frameStep = std::max(axis_.roundStep(1 / rate, 48), 1.0);
    painter.setPen(theme::tones().line);
    forEachMark(1 / rate, std::max(axis_.roundStep(1 / rate, 8), 1.0),
                [&](double, double x) { painter.drawLine(QPointF(x, rulerHeight() - 3), QPointF(x, rulerHeight())); });
    forEachMark(1 / rate, frameStep, [&](double frame, double x) {
        painter.setPen(theme::tones().raised);
        painter.drawLine(QPointF(x, rulerHeight()), QPointF(x, height()));
        painter.setPen(theme::tones().text);
        write(x, rowHeight - 3, fixed(frame, 0));
    });
    const double secondStep = axis_.roundStep(1, 80);
    painter.setPen(theme::tones().dimText);
    forEachMark(1, secondStep,
                [&](double seconds, double x) { write(x, 0, fixed(seconds, decimalsOfStep(secondStep))); });
    painter.drawText(QRectF(8, 0, titleWidth, rowHeight), Qt::AlignVCenter, "Seconds");
    painter.drawText(QRectF(8, rowHeight - 3, titleWidth, rowHeight), Qt::AlignVCenter, "Frames");
}

void Timeline::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) rebuildLanes();
}

void Timeline::paintBackdrop() {
    backdrop_ = QPixmap(size() * devicePixelRatioF());
    backdrop_.setDevicePixelRatio(devicePixelRatioF());
    backdrop_.fill(theme::tones().base);
    QPainter painter(&backdrop_);
    painter.setFont(font());
    painter.fillRect(QRectF(0, 0, width(), rulerHeight()), theme::faded(theme::tones().window, 0.4F));
    if (editor_.playback.duration() > 0) paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
        const QRectF row = laneRect(lane);
        painter.setPen(theme::tones().dimText);
        painter.drawText(QRectF(8, row.top(), titleWidth, row.height()), Qt::AlignVCenter | Qt::TextDontClip,
                         fontMetrics().elidedText(lanes_[lane].title, Qt::ElideMiddle, titleWidth - 8));
        painter.save();
        painter.setClipRect(row);
        lanes_[lane].paint(painter, row, axis_);
        painter.restore();
    }
    const auto [in, out] = editor_.playback.range();
    for (const auto& [from, to] : {std::pair(0.0, in), std::pair(out, editor_.playback.duration())})
        if (from < to)
            painter.fillRect(QRectF(QPointF(std::max<double>(axis_.toX(from), titleWidth), 0),
                                    QPointF(std::max<double>(axis_.toX(to), titleWidth), height())),
                             QColor(0, 0, 0, 130));
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    if (backdrop_.isNull() || backdrop_.devicePixelRatio() != devicePixelRatioF()) paintBackdrop();
    QPainter painter(this);
    painter.drawPixmap(0, 0, backdrop_);
    paintedPlayhead_ = playheadArea();
    const double x = axis_.toX(editor_.playback.time());
    if (!editor_.playback.clip() || x < titleWidth) return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::tones().warning, 1.5));
    painter.setBrush(theme::tones().warning);
    const double top = rulerHeight() - 5;
    painter.drawLine(QPointF(x, top), QPointF(x, height()));
    painter.drawPolygon(QPolygonF({{x - 5, top}, {x + 5, top}, {x, top + 6}}));
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    axis_.setPixels(titleWidth + margin, width() - titleWidth - 2.5 * margin);
    invalidate();
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    lastX_ = event->position().x();
    if (event->button() != Qt::LeftButton) return;
    for (std::size_t lane = 0; lane < lanes_.size() && !drag_; ++lane)
        if (lanes_[lane].press && laneRect(lane).contains(event->position())) drag_ = lanes_[lane].press(lastX_, axis_);
    editor_.document.beginGesture();
    if (drag_) return;
    editor_.playback.setPlaying(false);
    drag_ = [this](double time) { editor_.playback.seek(time); };
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (drag_) {
        const double time = axis_.toTime(x);
        drag_(event->modifiers().testFlag(Qt::ShiftModifier)
                  ? time
                  : editor_.playback.frameAt(time) / editor_.playback.frameRate());
    } else if (event->buttons() != Qt::NoButton) {
        axis_.pan(x - std::exchange(lastX_, x));
        invalidate();
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    drag_ = {};
    editor_.document.endGesture();
    fit();
}

void Timeline::wheelEvent(QWheelEvent* event) {
    axis_.pan(event->angleDelta().x() / 2.0);
    axis_.zoom(std::pow(1.002, event->angleDelta().y()), event->position().x());
    invalidate();
}

} // namespace rigscope
