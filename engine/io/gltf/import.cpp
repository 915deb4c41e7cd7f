#include "engine/io/gltf/import.h"

#include "engine/core/limits.h"
#include "engine/io/gltf/extensions.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/untangle_scenes.h"
#include "engine/io/refusal.h"
#include "engine/model/validation.h"

namespace rigscope::gltf {
namespace {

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
    const Outline gltf(document.json);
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
    importMaterials(state, options, [&] { importClips(state); });
    importFace(state);
    importSprings(state);
    valueOrRefuse(validate(state.model));
    importStorage(state);
    advanceOrCancel(progress, 1);
    return std::move(state.model);
}

} // namespace rigscope::gltf
