#include "engine/io/draft/finish.h"

#include "engine/core/files.h"
#include "engine/io/companion_finder.h"
#include "engine/io/load_images.h"
#include "engine/io/refusal.h"
#include "engine/model/validation.h"

namespace rigscope {
namespace {

Clip finishClip(DraftClip draft, const Model& model) {
    std::vector<Channel> channels;
    channels.reserve(draft.channels.size());
    for (DraftChannel& channel : draft.channels)
        channels.push_back({channel.node, channel.property, std::make_shared<Curve>(std::move(channel.curve))});
    if (!std::isfinite(static_cast<float>(draft.duration))) refuse("clip '{}' has no finite length", draft.name);
    const Clip clip = valueOrRefuse(Clip::create(model.skeleton, std::move(draft.name), std::move(channels),
                                                 {model.file, model.clips.size()}, draft.duration));
    return draft.loops ? clip.withWrap(Wrap::loop) : clip;
}

} // namespace

Model finishDraft(Draft draft, const std::filesystem::path& file, const LoadOptions& options,
                  const Progress& progress) {
    Model model{.file = file,
                .skeleton = valueOrRefuse(Skeleton::create(std::move(draft.nodes), std::move(draft.skins))),
                .meshes = std::move(draft.meshes),
                .instances = std::move(draft.instances),
                .materials = std::move(draft.materials),
                .dependencies = {draft.filesRead.begin(), draft.filesRead.end()},
                .companions = {draft.filesLookedFor.begin(), draft.filesLookedFor.end()},
                .source = std::move(draft.source)};
    for (DraftClip& clip : draft.clips) model.clips.add(finishClip(std::move(clip), model));
    for (const auto& [id, severity, message, fix] : draft.warnings)
        model.warnings.push_back({id, severity, file, message, fix});
    model.images.resize(draft.images.size());
    valueOrRefuse(validate(model));

    CompanionFinder finder(file);
    std::vector<ImageSource> sources;
    for (const DraftImage& image : draft.images) {
        if (!image.bytes.empty()) {
            sources.push_back({image.name, {}, [&image] { return image.bytes; }});
            continue;
        }
        const std::filesystem::path found = finder.find(image.name);
        sources.push_back({found.string(), found, [found] { return readFile(found); }});
    }
    loadImages(model, sources, options.textures, progress);
    listCompanions(model, finder.lookedFor());
    advanceOrCancel(progress, 1);
    return model;
}

} // namespace rigscope
