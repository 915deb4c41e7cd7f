#include "widgets/document/clip_thumbnails.h"

#include "engine/capture/portrait.h"
#include "engine/core/limits.h"
#include "widgets/images.h"
#include "widgets/offscreen_source.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

Result<std::map<ClipRef, Image>> drawThumbnails(const Scene& scene, const std::set<ClipRef>& clips,
                                                const OffscreenRenderer::Source& makeRenderer,
                                                const Progress& progress) {
    const DrawOptions options{.quality = Quality::low, .ground = false, .look = {.backdrop = Backdrop::transparent}};
    const Result<std::unique_ptr<OffscreenRenderer>> renderer = makeRenderer();
    if (!renderer) return errorOf(renderer);
    std::map<ClipRef, Image> images;
    for (const ClipRef& id : clips) {
        const std::optional<int> clip = scene.character->find(id);
        if (!clip || progress.stop.stop_requested()) continue;
        const Frame frame = composeThumbnail(scene, *clip, ClipThumbnails::side);
        const Result<Image> image = drawFilling(**renderer, frame, glm::ivec2(ClipThumbnails::side), options);
        if (!image) return errorOf(image);
        images[id] = *image;
    }
    return images;
}

} // namespace

ClipThumbnails::ClipThumbnails(const Document& document, Notices& notices)
    : document_(document), notices_(notices), task_(notices) {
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
    task_.start("Drawing thumbnails", [this, scene = document_.scene(), clips = std::exchange(wanted_, {}),
                                       makeRenderer = offscreenSource()](const Progress& progress) {
        return [this, drawn = drawThumbnails(scene, clips, makeRenderer, progress)] {
            if (!drawn && !std::exchange(hasReportedFailure_, true))
                notices_.post(
                    {Severity::warning, shown("Clip thumbnails cannot be drawn: " + drawn.error().cause + '.')});
            for (const auto& [id, image] : drawn.value_or(std::map<ClipRef, Image>()))
                if (const std::optional<int> clip = document_.character().find(id)) {
                    thumbnails_[id].image = toQImage(image);
                    emit ready(*clip);
                }
            drawWanted();
        };
    });
}

} // namespace rigscope
