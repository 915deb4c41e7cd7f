#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/io/bvh/words.h"
#include "engine/io/file_kind.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace rigscope {
namespace {

struct Signature {
    std::string_view start;
    std::string_view meaning;
};

std::optional<std::string> meaningOf(std::string_view bytes, std::span<const Signature> signatures) {
    for (const auto& [start, meaning] : signatures)
        if (bytes.starts_with(start)) return std::string(meaning);
    return {};
}

/// The start of a text file as UTF-8, from its first word on.
std::string firstText(std::string_view bytes) {
    // A GLB is not text, and guessing at its encoding takes milliseconds.
    const std::size_t enough = bytes.starts_with("glTF") ? 4 : 1 << 16;
    std::string text = decodeText(bytes.substr(0, enough));
    return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

/// Its header is free text, so only its size tells: 50 bytes for each triangle that it counts.
bool isBinaryStl(std::string_view bytes) {
    std::uint32_t triangles = 0;
    if (bytes.size() > 84) std::memcpy(&triangles, bytes.data() + 80, sizeof triangles);
    return triangles > 0 && bytes.size() == 84 + std::size_t{50} * triangles;
}

bool isBvh(std::string_view text) {
    bvh::Words words(text);
    return words.accept("hierarchy") || (words.accept("root") && !words.restOfName().empty() && words.accept("{"));
}

std::optional<std::string> formatByContent(std::string_view bytes, const std::string& text) {
    static constexpr auto binary = std::to_array<Signature>(
        {{"glTF", ".gltf"}, {"Kaydara FBX Binary", ".fbx"}, {"INTERQUAKEMODEL", ".iqm"}, {"xof 0", ".x"}});
    static constexpr auto textual =
        std::to_array<Signature>({{"{", ".gltf"}, {"; FBX", ".fbx"}, {"ply\n", ".ply"}, {"ply\r", ".ply"}});
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (auto format = meaningOf(bytes, binary)) return format;
    if (isBinaryStl(bytes)) return ".stl";
    if (auto format = meaningOf(text, textual)) return format;
    if (text.starts_with('<') && has("<COLLADA")) return ".dae";
    if (isBvh(text)) return ".bvh";
    if (has("FBXHeaderExtension:")) return ".fbx";
    if (text.starts_with("solid") && has("facet")) return ".stl";
    if ((text.starts_with("v ") || has("\nv ")) && !has(std::string_view("\0", 1))) return ".obj";
    return {};
}

} // namespace

std::optional<std::string> explainForeignFile(std::string_view bytes) {
    static constexpr auto signatures = std::to_array<Signature>({
        {"version https://git-lfs", "this is a Git LFS pointer, not the file itself. Run 'git lfs pull'"},
        {"PK\x03\x04", "this is a zip archive. Unpack it, and open the model inside"},
        {"PK\x05\x06", "this is an empty zip archive. Download it again"},
        {"Rar!", "this is a RAR archive. Unpack it, and open the model inside"},
        {"7z\xBC\xAF", "this is a 7-Zip archive. Unpack it, and open the model inside"},
        {"BLENDER", "this is a Blender file. Export it with File > Export > glTF 2.0"},
        {"\x1F\x8B", "this is a gzip archive or a compressed Blender file. Unpack it, or export it as glTF 2.0"},
        {"\x28\xB5\x2F\xFD", "this is a compressed Blender file or another Zstandard archive. Export it as glTF 2.0"},
        {"//Maya ASCII", "this is a Maya scene. Export it as FBX"},
        {"FOR4", "this is a Maya scene. Export it as FBX"},
        {"FOR8", "this is a Maya scene. Export it as FBX"},
        {"\xD0\xCF\x11\xE0", "this is a 3ds Max scene or an Office document. Export the scene as FBX"},
        {"PXR-USDC", "this is a USD file, which cannot be read. Export it as glTF 2.0 or FBX"},
        {"#usda", "this is a USD file, which cannot be read. Export it as glTF 2.0 or FBX"},
        {"<!DOCTYPE html", "this is a web page, not the file itself. Download it again"},
        {"<!doctype html", "this is a web page, not the file itself. Download it again"},
        {"\x89PNG", "this is a PNG image, not a model"},
        {"\xFF\xD8\xFF", "this is a JPEG image, not a model"},
    });
    if (std::optional<std::string> meaning = meaningOf(bytes, signatures)) return meaning;
    const std::string text = firstText(bytes);
    if (text.empty() && bytes.size() < 1024) return "the file is empty. Export or download it again";
    return meaningOf(text, signatures);
}

Result<std::string> formatOf(std::string_view bytes, const std::filesystem::path& file) {
    std::string extension = extensionOf(file);
    if (extension == ".3mf" && bytes.starts_with("PK\x03\x04")) return extension;
    if (const std::optional<std::string> foreign = explainForeignFile(bytes)) return fail("{}", *foreign);
    if (const std::optional<std::string> format = formatByContent(bytes, firstText(bytes))) return *format;

    // These formats always have a signature, so their extension without it is no reason to try.
    static constexpr auto withSignature = std::to_array<Signature>({{".gl", "a glTF or GLB"},
                                                                    {".vrm", "a glTF or GLB"},
                                                                    {".fbx", "an FBX"},
                                                                    {".dae", "a Collada"},
                                                                    {".bvh", "a BVH"},
                                                                    {".iqm", "an IQM"}});
    if (const std::optional<std::string> claimed = meaningOf(extension, withSignature))
        return fail("this is not {} file, nor any other kind of model that can be read", *claimed);
    if (std::ranges::count(modelExtensions(), extension) > 0) return extension;
    return fail("this is not a model that can be read. Export it as glTF 2.0 or FBX");
}

} // namespace rigscope
