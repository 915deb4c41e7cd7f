#include "engine/io/file_kind.h"

#include "engine/core/files.h"

#include <algorithm>
#include <array>

namespace fs = std::filesystem;

namespace rigscope {

const std::vector<std::string>& modelExtensions() {
    static const std::vector<std::string> extensions = {".glb", ".gltf", ".vrm"};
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

std::optional<std::string> explainForeignFile(std::string_view bytes) {
    struct Signature {
        std::string_view start;
        std::string_view explanation;
    };
    static constexpr auto signatures = std::to_array<Signature>({
        {"version https://git-lfs", "this is a Git LFS pointer, not the file itself. Run 'git lfs pull'"},
        {"PK\x03\x04", "this is a zip archive. Unpack it, and open the model inside"},
        {"BLENDER", "this is a Blender file. Export it with File > Export > glTF 2.0"},
        {"Kaydara FBX Binary", "this is an FBX file, which cannot be read. Export it as glTF 2.0"},
        {"; FBX", "this is an FBX file, which cannot be read. Export it as glTF 2.0"},
        {"\x89PNG", "this is a PNG image, not a model"},
        {"\xFF\xD8\xFF", "this is a JPEG image, not a model"},
    });
    if (bytes.empty()) return "the file is empty";
    for (const auto& [start, explanation] : signatures)
        if (bytes.starts_with(start)) return std::string(explanation);
    return {};
}

} // namespace rigscope
