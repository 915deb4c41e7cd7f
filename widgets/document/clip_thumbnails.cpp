#include "widgets/document/clip_thumbnails.h"

#include "engine/render/portrait.h"
#include "widgets/images.h"

namespace rigscope {
namespace {

std::map<int, QImage> drawThumbnails(const Scene& scene, const std::set<int>& clips, const Progress& progress) {
    const DrawOptions options{.quality = Quality::low, .ground = false, .look = {.backdrop = Backdrop::transparent}};
    const Result<std::unique_ptr<OffscreenRenderer>> renderer = OffscreenRenderer::create();
    std::map<int, QImage> images;
    for (const int clip : clips) {
        if (!renderer || progress.stop.stop_requested()) break;
        const Frame frame = composePortrait(scene, tellingPose(*scene.character, scene.character->clips[clip]));
        images[clip] =
            drawFilling(**renderer, frame, glm::ivec2(ClipThumbnails::side), options).map(toQImage).value_or(QImage());
    }
    return images;
}

} // namespace

ClipThumbnails::ClipThumbnails(const Document& document) : document_(document) {
    // Long enough for the viewport's first frames to come first, and for a scroll to end.
    gathering_.setSingleShot(true);
    gathering_.setInterval(250);
    connect(&gathering_, &QTimer::timeout, this, &ClipThumbnails::drawWanted);
    connect(&document, &Document::characterAboutToChange, this, [this] {
        task_.cancel();
        images_.clear();
        wanted_.clear();
    });
}

QImage ClipThumbnails::of(int clip) {
    const auto [entry, isNew] = images_.try_emplace(clip);
    if (isNew) {
        wanted_.insert(clip);
        gathering_.start();
    }
    return entry->second;
}

void ClipThumbnails::drawWanted() {
    if (task_.isBusy() || wanted_.empty()) return;
    task_.start("Drawing thumbnails",
                [this, scene = document_.scene(), clips = std::exchange(wanted_, {})](const Progress& progress) {
                    return [this, drawn = drawThumbnails(scene, clips, progress)] {
                        for (const auto& [clip, image] : drawn) {
                            images_[clip] = image;
                            emit ready(clip);
                        }
                        drawWanted();
                    };
                });
}

} // namespace rigscope
