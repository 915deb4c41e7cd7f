#pragma once

#include "engine/core/progress.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace rigscope {

/// Runs a job off the UI thread. A new job tells the one before it to stop, and that one's result is never delivered.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    /// A job returns what is to be done with its result on the UI thread.
    using Job = std::function<std::function<void()>(const Progress&)>;

    ~BackgroundTask() override;

    void start(const QString& title, Job job);
    void cancel();

    [[nodiscard]] bool isBusy() const { return busy_; }
    [[nodiscard]] const QString& title() const { return title_; }

signals:
    void busyChanged();
    void advanced(float fraction);

private:
    void deliver(const std::stop_token& stop, std::function<void()> action);
    void setBusy(bool busy);

    std::stop_source stop_;
    QString title_;
    bool busy_ = false;
    QThreadPool pool_;
};

} // namespace rigscope
