#include "engine/io/gltf/export_source.h"

#include "engine/core/files.h"
#include "engine/io/file_kind.h"
#include "engine/io/gltf/import.h"
#include "engine/io/gltf/read_document.h"
#include "engine/io/refusal.h"
#include "engine/model/skinning.h"

#include <numeric>

namespace rigscope::gltf {
namespace {

/// Other formats allow what glTF forbids: weights of any sum, and morph targets with no data.
void conformToGltf(Primitive& primitive) {
    std::vector<Influence> normalized(primitive.influences.size());
    const std::size_t width = primitive.influencesPerVertex;
    for (std::size_t vertex = 0; vertex * width < normalized.size(); ++vertex)
        normalizeInfluences(primitive.influencesOf(vertex), std::span(normalized).subspan(vertex * width, width));
    primitive.influences = std::move(normalized);
    for (MorphTarget& target : primitive.morphTargets)
        target.positions.resize(primitive.positions.size(), glm::vec3(0));
}

ExportSource convertForExport(Model model) {
    for (Mesh& mesh : model.meshes) std::ranges::for_each(mesh.primitives, conformToGltf);
    ExportSource source{writeDocument(model), {}, std::vector<int>(model.skeleton.size()), model.warnings};
    std::iota(source.fileNodes.begin(), source.fileNodes.end(), 0);
    std::erase_if(source.warnings, [](const Finding& warning) { return warning.severity == Severity::info; });
    std::error_code ignored;
    for (const std::filesystem::path& file : model.dependencies)
        if (is_regular_file(file, ignored)) append(source.warnings, warnIfOutside(model, file));
    source.model = std::move(model);
    return source;
}

} // namespace

ExportSource readForExport(const Model& loaded, LoadOptions options, const Progress& progress) {
    options.textures = loaded.source.isGltf() ? TextureLoad::none : TextureLoad::all;
    if (!loaded.source.isGltf()) return convertForExport(valueOrRefuse(loadModel(loaded.file, options, progress)));

    ExportSource source{readDocument(loaded.file, valueOrRefuse(readFile(loaded.file)), options, progress)};
    source.model = importModel(source.document, options, progress);
    for (const Node& node : source.model.skeleton.nodes()) source.fileNodes.push_back(node.sourceIndex);
    for (const std::filesystem::path& file : source.document.bufferFiles)
        append(source.warnings, warnIfOutside(source.model, file));
    return source;
}

Json animationsOf(const std::filesystem::path& file, const LoadOptions& options, const Progress& progress) {
    const std::string bytes = valueOrRefuse(readFile(file));
    if (valueOrRefuse(formatOf(bytes, file)) != ".gltf") return {};
    return member(readDocument(file, bytes, options, progress).json, "animations");
}

Findings warnIfOutside(const Model& model, const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path real = weakly_canonical(file, ignored);
    if (!real.lexically_relative(weakly_canonical(model.file.parent_path(), ignored)).string().starts_with("../"))
        return {};
    return {{"export-outside-file", Severity::warning, model.file,
             fmt::format("The export embeds {}, from outside the model's folder.", real.string()),
             "Check that it may be shared."}};
}

} // namespace rigscope::gltf
