#include "engine/io/gltf/export_source.h"
#include "engine/io/gltf/extensions.h"
#include "engine/io/gltf/patch_clips.h"
#include "engine/io/gltf/patch_nodes.h"
#include "engine/io/gltf/shrink_images.h"
#include "engine/io/gltf/structure.h"
#include "engine/io/gltf/uri.h"
#include "engine/io/gltf/write_mesh.h"
#include "engine/io/image_codec.h"
#include "engine/io/refusal.h"
#include "engine/io/rewrite_glb.h"

#include <set>

namespace rigscope::gltf {
namespace {

class Rewriter {
public:
    Rewriter(ExportSource source, const Model& model)
        : document_(std::move(source.document)), model_(model), fileNodes_(std::move(source.fileNodes)),
          warnings_(std::move(source.warnings)) {
        for (const std::string& extension : document_.unpackedExtensions)
            warn("export-uncompressed",
                 fmt::format("{} is not written: the export holds the same data uncompressed.", extension),
                 "Compress the export again if size matters.");
    }

    void writeClips(const std::vector<Clip>& clips) {
        std::ranges::move(replaceAnimations(document_, model_, fileNodes_, clips), std::back_inserter(warnings_));
    }

    /// Exporters often give each mesh a skin of its own with the same joints; those are reordered alike.
    void reorderJoints(int skinIndex, const std::vector<int>& order) {
        const std::span<const Skin> skins = model_.skeleton.skins();
        if (skinIndex < 0 || skinIndex >= std::ssize(skins) || order.size() != skins[skinIndex].joints.size())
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
        for (Json& image : elements(json_, "images")) {
            if (!image.contains("uri")) continue;
            const std::filesystem::path file = findImageFile(document_, image, finder);
            const auto origin = std::ranges::find(model_.imageOrigins, file, &ImageOrigin::file);
            embedImage(image, origin == model_.imageOrigins.end() || origin->standIn.empty() ? file : origin->standIn);
        }
    }

    void limitImages(int largest) { append(warnings_, shrinkImages(document_, largest)); }

    void dropWhatIsNotShown() {
        if (pinsIndices(json_)) return;
        dropUnused("nodes");
        const std::size_t meshes = member(json_, "meshes").size();
        dropUnused("meshes");
        if (member(json_, "meshes").size() == meshes) return;
        for (const char* list : {"materials", "textures", "images", "samplers"}) dropUnused(list);
    }

    RewrittenGlb finish() {
        // An unknown extension may refer to accessors and views by number, so under one nothing is renumbered.
        const auto isKnown = [](const std::string& name) { return supportFor(name) != ExtensionSupport::unknown; };
        if (std::ranges::all_of(member(json_, "extensionsUsed"), isKnown))
            for (const char* list : {"accessors", "bufferViews"}) dropUnused(list);
        dropRepeats(warnings_);
        return {document_.toGlb(), std::move(warnings_)};
    }

private:
    void warn(const char* id, std::string message, const char* fix) {
        warnings_.push_back({id, Severity::warning, model_.file, std::move(message), fix});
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
        int next = 0;
        for (auto& entry : newIndex) entry.second = next++;
        // First, since nodes refer to nodes.
        forEachReference(json_, list, [&](Json& index) { index = newIndex[index]; });
        Json kept = Json::array();
        for (const auto& entry : newIndex) kept.push_back(std::move(json_[list][entry.first]));
        json_[list] = std::move(kept);
        if (newIndex.empty()) json_.erase(list);
    }

    Document document_;
    Json& json_ = document_.json;
    const Model& model_;
    std::vector<int> fileNodes_;
    Findings warnings_;
};

} // namespace
} // namespace rigscope::gltf

namespace rigscope {

Result<RewrittenGlb> rewriteGlb(const Model& model, const GlbRewrite& rewrite, const Progress& progress) {
    return catchRefusal<RewrittenGlb>(model.file, [&] {
        gltf::Rewriter rewriter(gltf::openForExport(model, rewrite.load, {progress.stop}), model);
        rewriter.writeClips(rewrite.clips);
        if (!rewrite.jointOrder.empty()) rewriter.reorderJoints(rewrite.skin, rewrite.jointOrder);
        if (model.isRepacked) rewriter.dropWhatIsNotShown();
        rewriter.embedImages();
        if (rewrite.largestTexture > 0) rewriter.limitImages(rewrite.largestTexture);
        return rewriter.finish();
    });
}

} // namespace rigscope
