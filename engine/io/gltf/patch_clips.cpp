#include "engine/io/gltf/patch_clips.h"

#include "engine/io/gltf/export_source.h"
#include "engine/io/gltf/original.h"
#include "engine/io/gltf/write_clip.h"
#include "engine/io/refusal.h"

namespace rigscope::gltf {
namespace {

void dropUnusedSamplers(Json& animation) {
    std::map<int, int> newIndex;
    Json kept = Json::array();
    for (Json& channel : elements(animation, "channels")) {
        const auto [entry, isNew] = newIndex.try_emplace(channel["sampler"]);
        if (isNew) entry->second = pushBack(kept, std::move(animation["samplers"][entry->first]));
        channel["sampler"] = entry->second;
    }
    animation["samplers"] = std::move(kept);
}

void markAsLoop(Json& animation) {
    Json& extras = animation["extras"];
    if (extras.is_null()) extras = Json::object();
    if (!extras.is_object()) return;
    extras.erase("pingpong");
    extras["loop"] = true;
}

struct ClipPatcher {
    Document& document;
    const Model& model;
    std::span<const int> fileNodes;
    ClipWriter keys{document, fileNodes};
    Findings warnings = {};

    Json animationOf(const Clip& clip) {
        const Clip* before = model.original && clip.origin().file == model.file
                                 ? model.original->clips.at(clip.origin().index)
                                 : nullptr;
        // At another length, channels that are not played here, such as a material's, would be out of step.
        if (!before || before->duration() != clip.duration()) {
            if (before &&
                member(document.json["animations"][clip.origin().index], "channels").size() > before->channels().size())
                warnings.push_back(
                    {"export-extension-dropped", Severity::warning, model.file,
                     fmt::format("'{}' has another length now, so its channels that animate no node are left out.",
                                 clip.label()),
                     "Add them to the export again."});
            return writeAnew(clip);
        }
        Json animation = document.json["animations"][clip.origin().index];
        if (model.isRepacked || !clip.sharesCurvesWith(*before)) patch(animation, *before, clip);
        if (clip.ownWrap() == Wrap::loop && before->ownWrap() != Wrap::loop) markAsLoop(animation);
        return animation;
    }

    Json writeKeys(const Clip& clip) {
        for (const Channel& channel : clip.channels())
            if (Json& node = document.json["nodes"][fileNodes[channel.node]]; node.contains("matrix"))
                writeTransform(node, model.skeleton.node(channel.node).rest);
        return keys.write(clip);
    }

    void patch(Json& animation, const Clip& before, const Clip& after) {
        // By the file's nodes, since the model's may have been renumbered.
        Json& channels = animation["channels"];
        std::map<std::pair<int, Property>, Channel> old;
        for (const Channel& channel : before.channels()) {
            Channel& known = old[{model.original->skeleton.node(channel.node).sourceIndex, channel.property}];
            if (known.curve) channels[known.sourceIndex] = nullptr;
            known = channel;
        }
        std::vector<Channel> changed;
        std::vector<int> places;
        for (const Channel& channel : after.channels()) {
            if (after.curveOf(channel.node, channel.property) != channel.curve.get()) continue;
            const auto was = old.extract({fileNodes[channel.node], channel.property});
            if (was && was.mapped().curve == channel.curve) continue;
            changed.push_back(channel);
            places.push_back(was ? was.mapped().sourceIndex : -1);
        }
        Json written = writeKeys(valueOrRefuse(after.withChannels(model.skeleton, changed)));
        for (std::size_t i = 0; i < changed.size(); ++i) {
            Json& channel = channels[places[i] < 0 ? pushBack(channels, written["channels"][i]) : places[i]];
            Json sampler = places[i] < 0 ? Json::object() : animation["samplers"][channel["sampler"].get<int>()];
            sampler.update(written["samplers"][written["channels"][i]["sampler"].get<int>()]);
            channel["sampler"] = pushBack(animation["samplers"], std::move(sampler));
        }
        for (const auto& gone : old) channels[gone.second.sourceIndex] = nullptr;
        std::erase(channels.get_ref<Json::array_t&>(), Json());
        dropUnusedSamplers(animation);
    }

    Json writeAnew(const Clip& clip) {
        Json animation = writeKeys(clip);
        if (!clip.extras()) return animation;
        const Json original = Json::parse(*clip.extras());
        const auto copy = [&](const Json& from, Json& to) {
            if (from.contains("extras")) to["extras"] = from["extras"];
            if (from.contains("extensions"))
                warnings.push_back(
                    {"export-extension-dropped", Severity::warning, model.file,
                     fmt::format("The extensions on the clip '{}' are left out: they refer to its own file.",
                                 clip.label()),
                     "Add them to the export again."});
        };
        copy(original, animation);
        if (clip.ownWrap() == Wrap::loop) markAsLoop(animation);
        for (std::size_t i = 0; i < clip.channels().size(); ++i) {
            if (clip.channels()[i].sourceIndex < 0) continue;
            const Json& channel = original.at("channels").at(clip.channels()[i].sourceIndex);
            copy(channel, animation["channels"][i]);
            copy(original.at("samplers").at(channel.at("sampler").get<std::size_t>()),
                 animation["samplers"][animation["channels"][i]["sampler"].get<int>()]);
        }
        return animation;
    }
};

} // namespace

Findings replaceAnimations(Document& document, const Model& model, std::span<const int> fileNodes,
                           std::span<const Clip> clips) {
    ClipPatcher patcher{document, model, fileNodes};
    Json animations = Json::array();
    for (const Clip& clip : clips) {
        if (!clip.fits(model.skeleton)) refuse("clip '{}' is not bound to this model", clip.label());
        Json animation = patcher.animationOf(clip);
        if (!clip.name().empty()) animation["name"] = clip.name();
        if (!member(animation, "channels").empty())
            animations.push_back(std::move(animation));
        else
            patcher.warnings.push_back(
                {"export-clip-dropped", Severity::warning, model.file,
                 fmt::format("The clip '{}' is left out: none of its tracks binds.", clip.label()),
                 "Map its bones first."});
    }
    document.json["animations"] = std::move(animations);
    if (document.json["animations"].empty()) document.json.erase("animations");
    return std::move(patcher.warnings);
}

} // namespace rigscope::gltf
