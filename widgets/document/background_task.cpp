#include "widgets/document/background_task.h"

namespace rigscope {

BackgroundTask::~BackgroundTask() {
    stop_.request_stop();
    pool_.waitForDone();
}

void BackgroundTask::start(const QString& title, Job job) {
    stop_.request_stop();
    stop_ = {};
    title_ = title;
    pool_.start([this, job = std::move(job), stop = stop_.get_token()] {
        if (stop.stop_requested()) return;
        float reported = -1;
        const auto report = [&](float fraction) {
            if (fraction - reported < 0.01F) return;
            reported = fraction;
            deliver(stop, [this, fraction] { emit advanced(fraction); });
        };
        deliver(stop, [this, finish = job({stop, report})] {
            setBusy(false);
            finish();
        });
    });
    setBusy(true);
}

void BackgroundTask::cancel() {
    stop_.request_stop();
    setBusy(false);
}

void BackgroundTask::deliver(const std::stop_token& stop, std::function<void()> action) {
    QMetaObject::invokeMethod(
        this,
        [stop, action = std::move(action)] {
            if (!stop.stop_requested()) action();
        },
        Qt::QueuedConnection);
}

void BackgroundTask::setBusy(bool busy) {
    busy_ = busy;
    emit busyChanged();
}

} // namespace rigscope
