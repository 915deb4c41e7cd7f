#include "widgets/document/background_task.h"

#include "engine/core/text.h"
#include "widgets/text.h"

#include <QCoreApplication>
#include <QScopedValueRollback>

namespace rigscope {

BackgroundTask::~BackgroundTask() {
    stop_.request_stop();
    threads_.clear();
}

void BackgroundTask::start(const QString& title, Job job) {
    std::erase_if(waiting_, [](const Request& request) { return request.isReplaceable; });
    waiting_.push_back({title, [job = std::move(job)] { return job; }, true});
    if (running_ && running_->isReplaceable)
        skip();
    else
        runNext();
}

void BackgroundTask::enqueue(const QString& title, std::function<Job()> prepare) {
    waiting_.push_back({title, std::move(prepare)});
    runNext();
}

void BackgroundTask::enqueue(const QString& title, Job job) {
    enqueue(title, [job = std::move(job)] { return job; });
}

std::shared_ptr<void> BackgroundTask::hold() {
    ++holds_;
    return {nullptr, [this](void*) {
                --holds_;
                QMetaObject::invokeMethod(this, &BackgroundTask::runNext, Qt::QueuedConnection);
            }};
}

void BackgroundTask::skip() {
    stop_.request_stop();
    running_.reset();
    runNext();
}

void BackgroundTask::cancel() {
    waiting_.clear();
    skip();
}

QString BackgroundTask::title() const {
    if (!running_) return {};
    return running_->title + (waiting_.empty() ? "" : QString(" (and %1 more)").arg(waiting_.size()));
}

void BackgroundTask::runNext() {
    if (!running_ && !waiting_.empty() && !isFinishing_ && holds_ == 0) {
        std::erase_if(threads_, [](const std::future<void>& thread) {
            return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        Request request = std::move(waiting_.front());
        waiting_.pop_front();
        stop_ = {};
        // The job is given up as it ends, since a future keeps what it ran, and with that a whole scene.
        threads_.push_back(std::async(
            std::launch::async, [this, job = std::exchange(request.prepare, {})(), title = request.title.toStdString(),
                                 stop = stop_.get_token()]() mutable { work(std::exchange(job, {}), title, stop); }));
        running_ = std::move(request);
    }
    emit busyChanged();
}

void BackgroundTask::work(const Job& job, const std::string& title, const std::stop_token& stop) {
    float reported = -1;
    const auto report = [&](float fraction) {
        if (fraction - reported < 0.01F) return;
        reported = fraction;
        deliver(stop, [this, fraction] { emit advanced(fraction); });
    };
    std::function<void()> finish;
    try {
        if (!stop.stop_requested()) finish = job({stop, report});
    } catch (const std::exception& error) {
        finish = [this, title, cause = causeOf(error)] { reportFailure(title, cause); };
    }
    deliver(stop, [this, title, finish = std::move(finish)] {
        running_.reset();
        try {
            const QScopedValueRollback finishing(isFinishing_, true);
            finish();
        } catch (const std::exception& error) {
            reportFailure(title, causeOf(error));
        }
        runNext();
    });
}

void BackgroundTask::reportFailure(std::string_view title, std::string_view cause) {
    notices_.post({Severity::error, QString("%1 failed: %2.").arg(qs(title), shown(cause)), {}, isBusy()});
}

void BackgroundTask::deliver(const std::stop_token& stop, std::function<void()> action) {
    const std::scoped_lock lock(mutex_);
    deliveries_.emplace_back(stop, std::move(action));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void BackgroundTask::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mutex_);
    const auto delivered = std::exchange(deliveries_, {});
    lock.unlock();
    for (const auto& [stop, action] : delivered)
        if (!stop.stop_requested()) action();
}

} // namespace rigscope
