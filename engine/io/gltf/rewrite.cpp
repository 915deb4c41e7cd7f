#include "engine/io/gltf/export_source.h"
#include "engine/io/gltf/extensions.h"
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
    Rewriter(ExportSource source, LoadOptions options, const Progress& progress)
        : document_(std::move(source.document)), model_(std::move(source.model)),
          fileNodes_(std::move(source.fileNodes)), warnings_(std::move(source.warnings)), options_(std::move(options)),
          progress_(progress) {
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
        CompanionFinder finder(model_.file);
        for (Json& image : elements(json_, "images"))
            if (image.contains("uri")) embedImage(image, findImageFile(document_, image, finder));
    }

    RewrittenGlb finish() {
        // An unknown extension may refer to accessors and views by number, so under one nothing is renumbered.
        const auto isKnown = [](const std::string& name) { return supportFor(name) != ExtensionSupport::unknown; };
        if (std::ranges::all_of(member(json_, "extensionsUsed"), isKnown))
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
        if (isNew) entry->second = animationsOf(entry->first, options_, progress_);
        if (entry->second.is_null()) return;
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

    void embedImage(Json& image, const std::filesystem::path& file) {
        Result<std::string> bytes = readImageBytes(document_, image, file);
        if (bytes && imageMimeType(*bytes).empty()) bytes = decodeImage(*bytes).map(encodePng);
        if (!bytes) {
            warn("missing-texture",
                 fmt::format("The texture {} is not embedded: {}.", file.string(), bytes.error().cause),
                 "Put the image there and export again.");
            return;
        }
        if (!file.empty()) append(warnings_, warnIfOutside(model_, file));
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
    LoadOptions options_;
    const Progress& progress_;
};

} // namespace
} // namespace rigscope::gltf

namespace rigscope {

Result<RewrittenGlb> rewriteGlb(const Model& model, const GlbRewrite& rewrite, const Progress& progress) {
    return catchRefusal<RewrittenGlb>(model.file, [&] {
        const Progress stopOnly{progress.stop};
        gltf::ExportSource source = gltf::readForExport(model, rewrite.load, stopOnly);
        if (source.model.skeleton.layout() != model.skeleton.layout())
            refuse("the file has changed since it was opened; open it again");
        gltf::Rewriter rewriter(std::move(source), rewrite.load, stopOnly);
        rewriter.writeClips(rewrite.clips);
        if (!rewrite.jointOrder.empty()) rewriter.reorderJoints(rewrite.skin, rewrite.jointOrder);
        rewriter.embedImages();
        return rewriter.finish();
    });
}

} // namespace rigscope
