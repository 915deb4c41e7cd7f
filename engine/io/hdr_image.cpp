#include "engine/io/hdr_image.h"

#include "engine/core/files.h"
#include "engine/io/process/ask_importer.h"

namespace rigscope {

bool isHdrImageFile(const std::filesystem::path& file) {
    return extensionOf(file) == ".hdr" || extensionOf(file) == ".exr";
}

Result<HdrImage> loadHdrImage(const std::filesystem::path& file, const LoadOptions& options, const Progress& progress) {
    return catchRefusal<HdrImage>(file, [&] {
        auto image = askImporter<HdrImage>(Job::hdrImage, valueOrRefuse(readFile(file)), options, progress);
        if (image.width < 1 || image.height < 1 || image.rgb.size() != std::size_t{1} * image.width * image.height)
            refuse("the importer's reply is damaged");
        return image;
    });
}

} // namespace rigscope
