#include "engine/io/load.h"

#include "engine/io/gltf/import.h"
#include "engine/io/gltf/read_document.h"
#include "engine/io/refusal.h"

namespace rigscope {

Result<Model> loadModel(const std::filesystem::path& file, const LoadOptions& options, const Progress& progress) {
    return catchRefusal<Model>(
        file, [&] { return gltf::importModel(gltf::readDocument(file, progress), options, progress); });
}

} // namespace rigscope
