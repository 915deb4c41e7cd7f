#include "engine/io/draft/finish.h"

#include "engine/core/files.h"
#include "engine/io/companion_finder.h"
#include "engine/io/load_images.h"
#include "engine/io/loose_maps.h"
#include "engine/io/non_finite.h"
#include "engine/io/refusal.h"
#include "engine/model/morphs.h"
#include "engine/model/validation.h"

namespace rigscope {
namespace {

Clip finishClip(DraftClip draft, Model& model) {
    std::vector<Channel> channels;
    channels.reserve(draft.channels.size());
    for (DraftChannel& channel : draft.channels)
        repairCurve(channel.curve, channel.node, channel.property, draft.name, model);
    for (DraftChannel& channel : draft.channels)
        channels.push_back({channel.node, channel.property, std::make_shared<Curve>(std::move(channel.curve))});
    if (!std::isfinite(static_cast<float>(draft.duration))) refuse("clip '{}' has no finite length", draft.name);
    const Clip clip = valueOrRefuse(Clip::create(model.skeleton, std::move(draft.name), std::move(channels),
                                                 {model.file, model.clips.size()}, draft.duration));
    return draft.loops ? clip.withWrap(Wrap::loop) : clip;
}

void makeMorphsDense(std::vector<Mesh>& meshes) {
    std::size_t bytes = 0;
    for (const Mesh& mesh : meshes)
        for (const Primitive& primitive : mesh.primitives)
            bytes += primitive.morphTargets.size() * primitive.positions.size() * sizeof(glm::vec3);
    if (bytes > limits::decodedBytes)
        refuse("its morph targets are over the limit of {} GiB", limits::decodedBytes >> 30);
    for (Mesh& mesh : meshes)
        for (Primitive& primitive : mesh.primitives)
            for (MorphTarget& target : primitive.morphTargets) makeDense(target, primitive.positions.size());
}

} // namespace

Model finishDraft(Draft draft, const std::filesystem::path& file, const LoadOptions& options,
                  const Progress& progress) {
    Model model{.file = file,

                .meshes = std::move(draft.meshes),
                .instances = std::move(draft.instances),
                .materials = std::move(draft.materials),
                .dependencies = utf8Paths(draft.filesRead),
                .companions = utf8Paths(draft.filesLookedFor),
                .source = std::move(draft.source)};
    for (Node& node : draft.nodes) repairNode(node, model);
    for (Skin& skin : draft.skins) repairSkin(skin, model);
    for (Material& material : model.materials) repairMaterial(material, model);
    for (Mesh& mesh : model.meshes)
        for (Primitive& primitive : mesh.primitives) repairPrimitive(primitive, mesh.name, model);
    model.skeleton = valueOrRefuse(Skeleton::create(std::move(draft.nodes), std::move(draft.skins)));
    for (DraftClip& clip : draft.clips) model.clips.add(finishClip(std::move(clip), model));
    for (const auto& [id, severity, message, fix] : draft.warnings)
        model.warnings.push_back({id, severity, file, message, fix});
    model.images.resize(draft.images.size());
    valueOrRefuse(validate(model));
    if (!options.sparseMorphs) makeMorphsDense(model.meshes);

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
    loadImages(model, std::move(sources), options, progress);
    findOpacityChannels(model);
    listCompanions(model, finder.lookedFor());
    advanceOrCancel(progress, 1);
    return model;
}

} // namespace rigscope
