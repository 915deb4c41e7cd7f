#include "engine/io/file_kind.h"

#include "engine/core/files.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace fs = std::filesystem;

namespace rigscope {

const std::vector<std::string>& modelExtensions() {
    static const std::vector<std::string> extensions = {
        ".glb", ".gltf", ".vrm", ".vrma", ".fbx", ".dae", ".bvh",     ".iqm",  ".obj", ".stl", ".ply", ".3ds",
        ".3mf", ".b3d",  ".dxf", ".lwo",  ".md2", ".md3", ".md5mesh", ".ms3d", ".off", ".smd", ".x"};
    return extensions;
}

Result<std::vector<fs::path>> modelFilesIn(const fs::path& folder, std::string_view alsoExtension) {
    const auto isWanted = [&](const std::string& extension) {
        return extension == alsoExtension || std::ranges::count(modelExtensions(), extension) > 0;
    };
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        std::error_code ignored;
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (!entry->is_directory(ignored) && isWanted(extensionOf(entry->path())))
            files.push_back(entry->path());
    }
    if (error) return failIn(folder, "the folder cannot be read: {}", error.message());
    if (files.empty())
        return failIn(folder, "the folder holds no model files ({})", fmt::join(modelExtensions(), ", "));
    std::ranges::sort(files);
    return files;
}

} // namespace rigscope
