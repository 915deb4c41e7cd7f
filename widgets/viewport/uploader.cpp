#include "widgets/viewport/uploader.h"

#include "engine/core/limits.h"
#include "widgets/text.h"

#include <condition_variable>
#include <numeric>

namespace rigscope {
namespace {

std::size_t workOf(std::span<const Upload> uploads) {
    return std::transform_reduce(uploads.begin(), uploads.end(), std::size_t{0}, std::plus{},
                                 std::mem_fn(&Upload::work));
}

/// What can be done at once without a stall that anyone would notice.
constexpr std::size_t workOfOneFrame = 6'000'000;

} // namespace

/// The job runs only a little ahead of the frames, or it would hold the mipmaps of all textures.
struct Uploader::Handover {
    std::mutex mutex;
    std::condition_variable_any taken;
    std::vector<Upload> ready;
};

Uploader::Uploader(Editor& editor) : editor_(editor) {
    polling_.setInterval(50);
    connect(&polling_, &QTimer::timeout, this, &Uploader::frameWanted);
    connect(&editor.uploading, &BackgroundTask::busyChanged, this, [this] {
        editor_.uploading.isBusy() ? polling_.start() : polling_.stop();
        // A job that ends by itself has let go of the handover by now.
        if (!editor_.uploading.isBusy() && std::exchange(handover_, nullptr))
            withhold("Its meshes are not drawn.", "Draw Them");
    });
    connect(&editor.document, &Document::aboutToDerive, this, [this](const CharacterChange& change) {
        if (!change.meshes) return;
        handover_.reset();
        editor_.uploading.cancel();
    });
    connect(&editor.document, &Document::opened, this, [this] { isWithheld_ = allowsHeavy_ = false; });
}

void Uploader::withhold(const QString& reason, const QString& choice) {
    isWithheld_ = true;
    const auto draw = [this] {
        isWithheld_ = false;
        allowsHeavy_ = true;
        emit frameWanted();
    };
    // Not from within a paint event.
    QMetaObject::invokeMethod(
        this,
        [this, notice = Notice{Severity::warning,
                               fileNameOf(editor_.workspace().character) + ": " + reason,
                               {{choice, draw}}}] { editor_.notices.post(notice); },
        Qt::QueuedConnection);
}

bool Uploader::advance(Renderer& renderer, const Frame& frame) {
    std::size_t triangles = 0;
    for (const Figure& figure : frame.figures) triangles = std::max(triangles, totalsOf(*figure.model).triangles);
    if (!isWithheld_ && !allowsHeavy_ && triangles > limits::triangles)
        withhold(QString("It has %1 million triangles, so drawing it may freeze the window for minutes.")
                     .arg(triangles / 1'000'000),
                 "Draw Anyway");
    if (isWithheld_) return false;

    if (handover_) {
        std::unique_lock lock(handover_->mutex);
        std::vector<Upload> ready = std::exchange(handover_->ready, {});
        lock.unlock();
        handover_->taken.notify_all();
        for (Upload& upload : ready)
            if (const Result<> done = renderer.upload(std::move(upload)); !done) {
                handover_.reset();
                editor_.uploading.cancel();
                withhold(shown("It cannot be drawn: " + done.error().cause + '.'), "Try Again");
                break;
            }
        return false;
    }
    std::vector<Upload> lacking = renderer.uploadsFor(frame);
    if (workOf(lacking) <= workOfOneFrame) return true;
    start(std::move(lacking));
    return false;
}

void Uploader::start(std::vector<Upload> uploads) {
    const QString title = "Preparing " + fileNameOf(uploads.front().model->file);
    handover_ = std::make_shared<Handover>();
    editor_.uploading.start(
        title, [this, handover = handover_, uploads = std::move(uploads)](const Progress& progress) {
            const auto total = static_cast<float>(workOf(uploads));
            std::size_t done = 0;
            const auto waitUntilTaken = [&] {
                std::unique_lock lock(handover->mutex);
                return handover->taken.wait(lock, progress.stop, [&] { return handover->ready.empty(); });
            };
            std::vector<Upload> batch;
            for (std::size_t index = 0; index < uploads.size(); ++index) {
                done += uploads[index].work();
                batch.emplace_back(uploads[index]).prepare();
                if (workOf(batch) < workOfOneFrame && index + 1 < uploads.size()) continue;
                if (!progress.proceed(static_cast<float>(done) / total) || !waitUntilTaken()) break;
                const std::scoped_lock lock(handover->mutex);
                handover->ready = std::exchange(batch, {});
            }
            std::ignore = waitUntilTaken();
            return [this] {
                handover_.reset();
                emit frameWanted();
            };
        });
}

} // namespace rigscope
