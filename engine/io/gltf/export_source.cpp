#include "engine/io/gltf/export_source.h"

#include "engine/core/files.h"
#include "engine/io/gltf/original.h"
#include "engine/io/gltf/patch_meshes.h"
#include "engine/io/gltf/patch_nodes.h"
#include "engine/io/refusal.h"
#include "engine/model/skinning.h"

#include <numeric>

namespace rigscope::gltf {
namespace {

/// Other formats allow what glTF forbids: weights of any sum.
void conformToGltf(Primitive& primitive) {
    std::vector<Influence> normalized(primitive.influences.size());
    const std::size_t width = primitive.influencesPerVertex;
    for (std::size_t vertex = 0; vertex * width < normalized.size(); ++vertex)
        normalizeInfluences(primitive.influencesOf(vertex), std::span(normalized).subspan(vertex * width, width));
    primitive.influences = std::move(normalized);
}

void takeTextures(Model& model, const Model& reread) {
    const auto imagesOf = [](const Material& material) {
        std::array<int, textureRoleCount> images{};
        std::ranges::transform(material.textures, images.begin(), &Texture::image);
        return images;
    };
    if (reread.images.size() != model.images.size() ||
        !std::ranges::equal(reread.materials, model.materials, {}, imagesOf, imagesOf))
        refuse("the file has changed since it was opened; open it again");
    model.images = reread.images;
    model.materials = reread.materials;
    append(model.warnings, reread.warnings);
}

/// raylib crashes on a skin whose first joint is a top node, and glTF wants a common root for several.
void giveRootJointsAParent(const Skeleton& skeleton, Json& json) {
    Json roots = Json::array();
    Json others = Json::array();
    for (const int top : json["scenes"][0].value("nodes", std::vector<int>()))
        (skeleton.isJoint(top) ? roots : others).push_back(top);
    if (roots.empty()) return;
    std::string name = "Armature";
    while (skeleton.find(name)) name += "_";
    others.insert(others.begin(), pushBack(json["nodes"], {{"name", name}, {"children", std::move(roots)}}));
    json["scenes"][0]["nodes"] = std::move(others);
}

/// glTF ignores where a skinned mesh's node is, but raylib does not. So such a node goes to the top, untransformed.
void liftSkinnedMeshes(const Model& model, Json& json) {
    const Pose rest = restPose(model.skeleton);
    for (const MeshInstance& instance : model.instances) {
        Json& node = json["nodes"][instance.node];
        if (instance.skin < 0 || node.contains("children") || model.skeleton.isJoint(instance.node) ||
            rest.model[instance.node] == glm::mat4(1))
            continue;
        writeTransform(node, {});
        const int parent = model.skeleton.node(instance.node).parent;
        if (parent == noNode) continue;
        Json& siblings = json["nodes"][parent]["children"];
        std::erase(siblings.get_ref<Json::array_t&>(), Json(instance.node));
        if (siblings.empty()) json["nodes"][parent].erase("children");
        json["scenes"][0]["nodes"].push_back(instance.node);
    }
}

ExportSource convertForExport(Model model) {
    model.clips = {};
    for (Mesh& mesh : model.meshes) std::ranges::for_each(mesh.primitives, conformToGltf);
    ExportSource source{writeDocument(model), std::vector<int>(model.skeleton.size()), model.warnings};
    std::iota(source.fileNodes.begin(), source.fileNodes.end(), 0);
    liftSkinnedMeshes(model, source.document.json);
    giveRootJointsAParent(model.skeleton, source.document.json);
    std::erase_if(source.warnings, [](const Finding& warning) {
        return warning.severity == Severity::info && warning.id != "fbx-hidden-mesh";
    });
    for (const MeshInstance& instance : model.instances)
        if (instance.isSwitched && instance.skin >= 0)
            source.warnings.push_back(
                {"export-visibility", Severity::warning, model.file,
                 fmt::format("The skinned mesh '{}' is always visible in the export: glTF cannot key that.",
                             model.nameOf(instance)),
                 "Hide it from the game's code, or key its joints' scale to 0."});
    for (const Finding& notice : model.warnings)
        if (notice.id == "fbx-dual-quaternion")
            source.warnings.push_back({notice.id, Severity::warning, model.file,
                                       "The export is skinned linearly: glTF has no dual-quaternion skinning.",
                                       "See how that looks with View > Skinning > Linear."});
    std::error_code ignored;
    for (const std::filesystem::path& file : model.dependencies)
        if (is_regular_file(file, ignored)) append(source.warnings, warnIfOutside(model, file));
    return source;
}

ExportSource patchOriginal(const Model& model) {
    const Skeleton& before = model.original->skeleton;
    if (!model.isRepacked &&
        !std::ranges::equal(before.nodes(), model.skeleton.nodes(), {}, &Node::parent, &Node::parent))
        refuse("its hierarchy is no longer that of its file, which export cannot patch");
    std::vector<const Node*> read(before.size());
    for (const Node& node : before.nodes()) read[node.sourceIndex] = &node;
    ExportSource source{model.original->open()};
    Json& json = source.document.json;
    for (int index = 0; index < model.skeleton.size(); ++index) {
        const Node& now = model.skeleton.node(index);
        const int place = model.isRepacked ? now.sourceIndex : before.node(index).sourceIndex;
        const Node added;
        const Node& was = place < 0 ? added : *read.at(place);
        source.fileNodes.push_back(place < 0 ? pushBack(json["nodes"], Json::object()) : place);
        Json& node = json["nodes"][source.fileNodes.back()];
        if (now.name != was.name) node["name"] = now.name;
        // Each new skeleton normalizes its rotations again, which may change their last digit.
        if (now.rest.translation != was.rest.translation || now.rest.scale != was.rest.scale ||
            glm::length(now.rest.rotation - was.rest.rotation) > 1e-6F || (model.isRepacked && node.contains("matrix")))
            writeTransform(node, now.rest);
    }
    if (model.isRepacked) {
        patchMeshes(source.document, model);
        patchHierarchy(source, model);
    }
    for (const std::filesystem::path& file : source.document.bufferFiles)
        append(source.warnings, warnIfOutside(model, file));
    return source;
}

} // namespace

ExportSource openForExport(const Model& model, LoadOptions options, const Progress& progress) {
    if (model.original) return patchOriginal(model);
    Model converted = model.share();
    options.textures = TextureLoad::all;
    options.sparseMorphs = true;
    for (const ImageOrigin& origin : model.imageOrigins)
        if (!origin.standIn.empty()) options.textureFiles.emplace(origin.name, origin.standIn);
    if (model.lacksTextures()) takeTextures(converted, valueOrRefuse(loadModel(model.file, options, progress)));
    return convertForExport(std::move(converted));
}

void writeTransform(Json& node, const Transform& transform) {
    const auto& [t, r, s] = transform;
    node.erase("matrix");
    node.update({{"translation", {t.x, t.y, t.z}}, {"rotation", {r.x, r.y, r.z, r.w}}, {"scale", {s.x, s.y, s.z}}});
}

Findings warnIfOutside(const Model& model, const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path real = weakly_canonical(file, ignored);
    if (liesIn(real, weakly_canonical(absolutePath(model.file).parent_path(), ignored))) return {};
    return {{"export-outside-file", Severity::warning, model.file,
             fmt::format("The export embeds {}, from outside the model's folder.", real.string()),
             "Check that it may be shared."}};
}

} // namespace rigscope::gltf
