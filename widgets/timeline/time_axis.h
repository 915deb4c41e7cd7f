#pragma once

#include <QtGlobal>

namespace rigscope {

/// The stretch of time that a strip of pixels shows.
class TimeAxis {
public:
    /// Shows all of it.
    void setDuration(double duration);
    void setPixels(double left, double width);

    /// Keeps the time under `x` in place.
    void zoom(double factor, double x);
    void pan(double pixels);

    /// Scrolls a page on, if needed, to show that time.
    void reveal(double time);

    [[nodiscard]] double start() const { return start_; }
    [[nodiscard]] double end() const { return start_ + span_; }
    [[nodiscard]] double left() const { return left_; }
    [[nodiscard]] double right() const { return left_ + width_; }
    [[nodiscard]] double toX(double time) const { return left_ + (time - start_) / span_ * width_; }
    [[nodiscard]] double toTime(double x) const { return start_ + (x - left_) / width_ * span_; }

    /// The least of 1, 2, 5, 10 and so on that, counted in `unit` seconds, is at least `pixels` wide.
    [[nodiscard]] double roundStep(double unit, double pixels) const;

    bool operator==(const TimeAxis&) const = default;

private:
    void keepInside();

    double duration_ = 1;
    double start_ = 0;
    double span_ = 1;
    double left_ = 0;
    double width_ = 1;
};

} // namespace rigscope
