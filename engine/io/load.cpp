#include "engine/io/load.h"

#include "engine/core/files.h"
#include "engine/io/bvh/read.h"
#include "engine/io/draft/finish.h"
#include "engine/io/file_kind.h"
#include "engine/io/gltf/import.h"
#include "engine/io/gltf/original.h"
#include "engine/io/gltf/read_document.h"
#include "engine/io/iqm/read.h"
#include "engine/io/process/ask_importer.h"
#include "engine/io/rewrite_glb.h"

namespace rigscope {

namespace {

void warnIfHeavy(Model& model) {
    if (const std::size_t triangles = totalsOf(model).triangles; triangles > limits::triangles)
        model.warnings.push_back(
            {"heavy-model", Severity::warning, model.file,
             fmt::format("It draws {} million triangles, so one picture may take minutes.", triangles / 1'000'000),
             "Export only the character, or with less subdivision."});
}

Model modelFrom(gltf::Document document, const LoadOptions& options, const Progress& progress) {
    Model model = gltf::importModel(document, options, progress);
    model.original = std::make_shared<const gltf::Original>(std::move(document), model);
    warnIfHeavy(model);
    return model;
}

Draft readDraft(const SceneRequest& request, const LoadOptions& options, const Progress& progress) {
    if (request.extension == ".iqm") return iqm::read(request.bytes);
    if (request.extension == ".bvh") return bvh::read(request.bytes, utf8Path(request.file).stem().string());
    return askImporter<Draft>(Job::scene, request, options, progress);
}

} // namespace

Result<Model> decodeGlb(std::string_view bytes, const std::filesystem::path& file, const LoadOptions& options) {
    return catchRefusal<Model>(
        file, [&] { return modelFrom(gltf::readDocument(absolutePath(file), bytes, options), options, {}); });
}

Result<Model> loadModel(const std::filesystem::path& file, const LoadOptions& options, const Progress& progress) {
    return catchRefusal<Model>(file, [&] {
        advanceOrCancel(progress, 0);
        std::string bytes = valueOrRefuse(readFile(file));
        const std::filesystem::path path = absolutePath(file);
        const std::string format = valueOrRefuse(formatOf(bytes, file));
        if (format == ".gltf") {
            gltf::Document document = gltf::readDocument(path, std::exchange(bytes, {}), options, progress);
            return modelFrom(std::move(document), options, progress);
        }
        Draft draft = readDraft({path.string(), format, std::move(bytes)}, options, progress);
        advanceOrCancel(progress, 0.6F);
        Model model = finishDraft(std::move(draft), path, options, progress);
        warnIfHeavy(model);
        return model;
    });
}

} // namespace rigscope
