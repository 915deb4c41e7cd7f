#include "widgets/document/clip_thumbnails.h"

#include "engine/capture/portrait.h"
#include "engine/core/limits.h"
#include "widgets/images.h"

namespace rigscope {
namespace {

std::map<ClipRef, Image> drawThumbnails(const Scene& scene, const std::set<ClipRef>& clips, const Progress& progress) {
    const DrawOptions options{.quality = Quality::low, .ground = false, .look = {.backdrop = Backdrop::transparent}};
    const Result<std::unique_ptr<OffscreenRenderer>> renderer = OffscreenRenderer::create();
    std::map<ClipRef, Image> images;
    for (const ClipRef& id : clips) {
        const std::optional<int> clip = scene.character->find(id);
        if (!clip || !renderer || progress.stop.stop_requested()) continue;
        const Frame frame = composeThumbnail(scene, *clip, ClipThumbnails::side);
        images[id] = drawFilling(**renderer, frame, glm::ivec2(ClipThumbnails::side), options).value_or(Image());
    }
    return images;
}

} // namespace

ClipThumbnails::ClipThumbnails(const Document& document, Notices& notices) : document_(document), task_(notices) {
    // Long enough for the viewport's first frames to come first, and for a scroll to end.
    gathering_.setSingleShot(true);
    gathering_.setInterval(250);
    connect(&gathering_, &QTimer::timeout, this, &ClipThumbnails::drawWanted);
    connect(&document, &Document::derived, this, [this](const CharacterChange& change) {
        std::erase_if(thumbnails_,
                      [&](const auto& entry) { return change.meshes || !document_.character().find(entry.first); });
        if (change.meshes) task_.cancel();
    });
}

QImage ClipThumbnails::of(int clip) {
    const Character& character = document_.character();
    if (!character.clips.at(clip)) return {};
    Thumbnail& thumbnail = thumbnails_[character.refOf(clip)];
    if (!thumbnail.clip || !thumbnail.clip->sharesCurvesWith(character.clips[clip])) {
        thumbnail.clip = character.clips[clip];
        wanted_.insert(character.refOf(clip));
        gathering_.start();
    }
    return thumbnail.image;
}

void ClipThumbnails::drawWanted() {
    if (task_.isBusy() || wanted_.empty() || totalsOf(*document_.character().model).triangles > limits::triangles)
        return;
    task_.start("Drawing thumbnails",
                [this, scene = document_.scene(), clips = std::exchange(wanted_, {})](const Progress& progress) {
                    return [this, drawn = drawThumbnails(scene, clips, progress)] {
                        for (const auto& [id, image] : drawn)
                            if (const std::optional<int> clip = document_.character().find(id)) {
                                thumbnails_[id].image = toQImage(image);
                                emit ready(*clip);
                            }
                        drawWanted();
                    };
                });
}

} // namespace rigscope
