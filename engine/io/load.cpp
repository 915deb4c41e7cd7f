#include "engine/io/load.h"

#include "engine/core/files.h"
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

Model modelFrom(gltf::Document document, const LoadOptions& options, const Progress& progress) {
    Model model = gltf::importModel(document, options, progress);
    model.original = std::make_shared<const gltf::Original>(std::move(document), model);
    return model;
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
        Draft draft = format == ".iqm" ? iqm::read(bytes)
                                       : askImporter<Draft>(Job::scene, SceneRequest{path, format, std::move(bytes)},
                                                            options, progress);
        advanceOrCancel(progress, 0.6F);
        return finishDraft(std::move(draft), path, options, progress);
    });
}

} // namespace rigscope
