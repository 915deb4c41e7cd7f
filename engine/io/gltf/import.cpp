#include "engine/io/gltf/import.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/io/gltf/extensions.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/untangle_scenes.h"
#include "engine/io/refusal.h"
#include "engine/model/validation.h"

namespace rigscope::gltf {
namespace {

/// tinygltf parses the scene: nodes, meshes, skins and materials. It gets no buffers or images, because it would turn
/// a plus in a name into a space, and fail the whole load on an image that it cannot decode. Accessors and clips stay
/// with the document: they are most of a character's JSON, and it drops channels that it cannot parse without a word.
tinygltf::Model parseDescription(const Document& document) {
    // It insists that each primitive's indices have an accessor with a view.
    std::size_t standIns = 0;
    for (const Json& mesh : member(document.json, "meshes"))
        for (const Json& primitive : member(mesh, "primitives"))
            standIns = std::max(standIns, primitive.value("indices", std::size_t{0}) + 1);
    const std::vector<std::string_view> accessors(standIns,
                                                  R"({"bufferView":0,"componentType":5125,"count":0,"type":"SCALAR"})");
    std::string text =
        fmt::format(R"({{"asset":{{"version":"2.0"}},"bufferViews":[{{"buffer":0,"byteLength":1}}],"accessors":[{}])",
                    fmt::join(accessors, ","));
    for (const char* key : {"materials", "meshes", "nodes", "samplers", "scene", "scenes", "skins", "textures"})
        if (document.json.contains(key)) text += fmt::format(R"(,"{}":)", key) + document.json[key].dump();
    text += '}';

    tinygltf::Model gltf;
    std::string error;
    std::string ignoredWarnings;
    // Its error text can be non-empty on success, so only the result counts.
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf, &error, &ignoredWarnings, text.data(), text.size(), "")) {
        std::ranges::replace(error, '\n', ' ');
        refuse("this is not valid glTF: {}", error.substr(0, error.find_last_not_of(" .") + 1));
    }
    return gltf;
}

void checkExtensions(Import& state) {
    const auto warnOf = [&](const std::string& name) {
        state.warn("unsupported-extension", fmt::format("The file uses {}, which is not shown.", name),
                   "Export without that feature to see the file exactly.");
    };
    for (const std::string name : member(state.document.json, "extensionsUsed"))
        if (supportFor(name) == ExtensionSupport::changesScene) warnOf(name);
    for (const std::string name : member(state.document.json, "extensionsRequired")) {
        if (supportFor(name) == ExtensionSupport::unknown)
            refuse("it requires the extension {}, which is not supported", name);
        if (supportFor(name) != ExtensionSupport::shown) warnOf(name);
    }
}

} // namespace

Model importModel(Document& document, const LoadOptions& options, const Progress& progress) {
    advanceOrCancel(progress, 0.3F);
    if (const std::size_t nodes = member(document.json, "nodes").size(); nodes > limits::nodes)
        refuse("it has {} nodes, over the limit of {}", nodes, limits::nodes);
    const std::optional<int> linkedNode = untangleScenes(document);
    const tinygltf::Model gltf = parseDescription(document);
    Import state{document, gltf, progress};
    state.model.file = document.file;
    state.model.dependencies = document.bufferFiles;
    state.model.source.version = "2.0";
    if (const Json& generator = member(document.json["asset"], "generator"); generator.is_string())
        state.model.source.generator = generator;
    checkExtensions(state);
    if (document.hasStrayBytes)
        state.warn("text-encoding",
                   "The file has bytes that are not valid UTF-8, which glTF requires. They are read as Windows-1252.",
                   "Save the file as UTF-8, or export it from here.");
    if (linkedNode)
        state.warn(
            "shared-node",
            fmt::format(
                "'{}' has a parent in each of two scenes, which glTF forbids. It is shown as the default scene has it.",
                gltf.nodes[*linkedNode].name),
            "Export only the active scene.");
    importMeshes(state, options.sparseMorphs);
    importSkeleton(state);
    importVrm(state);
    importClips(state);
    importMaterials(state, options);
    importFace(state);
    importSprings(state);
    valueOrRefuse(validate(state.model));
    importStorage(state);
    advanceOrCancel(progress, 1);
    return std::move(state.model);
}

} // namespace rigscope::gltf
