#include "engine/core/files.h"
#include "engine/io/gltf/import.h"
#include "engine/io/gltf/read_document.h"
#include "engine/io/gltf/structure.h"
#include "engine/io/gltf/uri.h"
#include "engine/io/gltf/write_clip.h"
#include "engine/io/gltf/write_skin.h"
#include "engine/io/image_codec.h"
#include "engine/io/refusal.h"
#include "engine/io/rewrite_glb.h"

#include <set>

namespace rigscope::gltf {
namespace {

class Rewriter {
public:
    explicit Rewriter(const Model& loaded)
        : document_(readDocument(loaded.file)), model_(importModel(document_, {TextureLoad::none})) {
        if (model_.skeleton.layout() != loaded.skeleton.layout())
            refuse("the file has changed since it was opened; open it again");
        for (const Node& node : model_.skeleton.nodes()) fileNodes_.push_back(node.sourceIndex);
        for (const std::string& extension : document_.unpackedExtensions)
            warn("export-uncompressed",
                 fmt::format("{} is not written: the export holds the same data uncompressed.", extension),
                 "Compress the export again if size matters.");
    }

    void writeClips(const std::vector<Clip>& clips) {
        const Json own = member(json_, "animations");
        Json animations = Json::array();
        for (const Clip& clip : clips) {
            if (!clip.fits(model_.skeleton)) refuse("clip '{}' is not bound to this model", clip.label());
            Json animation = clip.origin().file == model_.file ? own.at(clip.origin().index) : writeBoundClip(clip);
            if (!clip.name().empty()) animation["name"] = clip.name();
            if (animation.contains("channels"))
                animations.push_back(std::move(animation));
            else
                warn("export-clip-dropped",
                     fmt::format("The clip '{}' is left out: none of its tracks binds.", clip.label()),
                     "Map its bones first.");
        }
        json_["animations"] = std::move(animations);
        if (json_["animations"].empty()) json_.erase("animations");
    }

    /// Exporters often give each mesh a skin of its own with the same joints; those are reordered alike.
    void reorderJoints(int skinIndex, const std::vector<int>& order) {
        const std::span<const Skin> skins = model_.skeleton.skins();
        if (skinIndex >= std::ssize(skins) || order.size() != skins[skinIndex].joints.size())
            refuse("the joint order does not fit its skin");
        std::set<int> reordered;
        for (int index = 0; index < std::ssize(skins); ++index) {
            if (skins[index].joints != skins[skinIndex].joints) continue;
            reordered.insert(index);
            std::vector<int> joints;
            std::vector<glm::mat4> inverseBinds;
            for (const int old : order) {
                joints.push_back(fileNodes_[skins[index].joints.at(old)]);
                inverseBinds.push_back(skins[index].inverseBinds[old]);
            }
            json_["skins"][index].update(
                {{"joints", joints}, {"inverseBindMatrices", writeInverseBinds(document_, inverseBinds)}});
        }
        if (reordered.size() < skins.size())
            warn("export-order-partial",
                 fmt::format("Only {} of the file's {} skins are reordered: the others list other joints.",
                             reordered.size(), skins.size()),
                 "Export once for each skin, with --skin.");
        std::vector<int> newIndex(order.size());
        for (int index = 0; index < std::ssize(order); ++index) newIndex[order[index]] = index;
        renumberVertexJoints(reordered, newIndex);
    }

    void embedImages() {
        std::size_t index = 0;
        for (Json& image : elements(json_, "images")) {
            if (image.contains("uri")) embedImage(image, readImageBytes(document_, index));
            ++index;
        }
    }

    RewrittenGlb finish() {
        // An unknown extension may refer to accessors and views by number, so under one nothing is renumbered.
        const auto refersToNoData = [](const std::string& name) {
            return std::ranges::any_of(std::array{"KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_",
                                                  "KHR_mesh_quantization", "KHR_animation_pointer", "KHR_xmp",
                                                  "EXT_mesh_gpu_instancing", "VRM"},
                                       [&](const char* prefix) { return name.starts_with(prefix); });
        };
        if (std::ranges::all_of(member(json_, "extensionsUsed"), refersToNoData))
            for (const char* list : {"accessors", "bufferViews"}) dropUnused(list);
        return {document_.toGlb(), std::move(warnings_)};
    }

private:
    void warn(const char* id, std::string message, const char* fix) {
        append(warnings_, {{id, Severity::warning, model_.file, std::move(message), fix}});
    }

    Json writeBoundClip(const Clip& clip) {
        for (const Channel& channel : clip.channels())
            if (Json& node = json_["nodes"][fileNodes_[channel.node]]; node.erase("matrix") > 0) {
                // glTF animates only nodes that are given as translation, rotation and scale.
                const auto& [t, r, s] = model_.skeleton.node(channel.node).rest;
                node.update(
                    {{"translation", {t.x, t.y, t.z}}, {"rotation", {r.x, r.y, r.z, r.w}}, {"scale", {s.x, s.y, s.z}}});
            }
        Json animation = writeClip(document_, clip, fileNodes_);
        if (!clip.origin().file.empty()) copyExtras(clip, animation);
        return animation;
    }

    void copyExtras(const Clip& clip, Json& animation) {
        const auto [entry, isNew] = clipFiles_.try_emplace(clip.origin().file);
        if (isNew) entry->second = member(readDocument(entry->first).json, "animations");
        const Json& original = entry->second.at(clip.origin().index);
        const auto copy = [&](const Json& from, Json& to) {
            if (from.contains("extras")) to["extras"] = from["extras"];
            if (from.contains("extensions"))
                warn("export-extension-dropped",
                     fmt::format("The extensions on the clip '{}' are left out: they refer to its own file.",
                                 clip.label()),
                     "Add them to the export again.");
        };
        copy(original, animation);
        for (std::size_t i = 0; i < clip.channels().size(); ++i) {
            if (clip.channels()[i].sourceIndex < 0) continue;
            const Json& channel = original.at("channels").at(clip.channels()[i].sourceIndex);
            copy(channel, animation["channels"][i]);
            copy(original.at("samplers").at(channel.at("sampler").get<std::size_t>()), animation["samplers"][i]);
        }
    }

    void renumberVertexJoints(const std::set<int>& skins, std::span<const int> newIndex) {
        std::map<int, std::vector<Json*>> users;
        std::set<int> usedWithOtherSkins;
        for (Json& node : elements(json_, "nodes")) {
            if (!node.contains("mesh") || !node.contains("skin")) continue;
            if (skins.contains(node["skin"]))
                users[node["mesh"]].push_back(&node);
            else
                usedWithOtherSkins.insert(node["mesh"].get<int>());
        }
        for (const auto& [mesh, nodes] : users) {
            const int written =
                usedWithOtherSkins.contains(mesh) ? pushBack(json_["meshes"], json_["meshes"][mesh]) : mesh;
            for (Json* node : nodes) (*node)["mesh"] = written;
            const std::vector<Primitive>& primitives = model_.meshes[mesh].primitives;
            for (std::size_t i = 0; i < primitives.size(); ++i)
                for (int set = 0; set * 4 < primitives[i].influencesPerVertex; ++set)
                    json_["meshes"][written]["primitives"][i]["attributes"][fmt::format("JOINTS_{}", set)] =
                        writeJointSet(document_, primitives[i], set, newIndex);
        }
    }

    void embedImage(Json& image, Result<std::string> bytes) {
        const std::filesystem::path file = fileOfUri(model_.file, image["uri"].get_ref<const std::string&>());
        if (bytes && imageMimeType(*bytes).empty()) bytes = decodeImage(*bytes).map(encodePng);
        if (!bytes) {
            warn("missing-texture",
                 fmt::format("The texture {} is not embedded: {}.", file.string(), bytes.error().cause),
                 "Put the image there and export again.");
            return;
        }
        if (!file.empty() && file.lexically_relative(model_.file.parent_path()).string().starts_with("../"))
            warn("export-outside-file",
                 fmt::format("The export embeds {}, from outside the model's folder.", file.string()),
                 "Check that it may be shared.");
        image.erase("uri");
        image["mimeType"] = imageMimeType(*bytes);
        image["bufferView"] = document_.addView(std::move(*bytes));
    }

    void dropUnused(const char* list) {
        std::map<int, int> newIndex;
        forEachReference(json_, list, [&](const Json& index) { newIndex[index] = 0; });
        Json kept = Json::array();
        for (auto& [old, now] : newIndex) now = pushBack(kept, std::move(json_[list][old]));
        forEachReference(json_, list, [&](Json& index) { index = newIndex[index]; });
        json_[list] = std::move(kept);
        if (newIndex.empty()) json_.erase(list);
    }

    Document document_;
    Json& json_ = document_.json;
    Model model_;
    std::vector<int> fileNodes_;
    std::map<std::filesystem::path, Json> clipFiles_;
    Findings warnings_;
};

} // namespace
} // namespace rigscope::gltf

namespace rigscope {

Result<RewrittenGlb> rewriteGlb(const Model& model, const GlbRewrite& rewrite) {
    return catchRefusal<RewrittenGlb>(model.file, [&] {
        gltf::Rewriter rewriter(model);
        rewriter.writeClips(rewrite.clips);
        if (!rewrite.jointOrder.empty()) rewriter.reorderJoints(rewrite.skin, rewrite.jointOrder);
        rewriter.embedImages();
        return rewriter.finish();
    });
}

} // namespace rigscope
