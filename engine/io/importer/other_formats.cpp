#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/io/companion_finder.h"
#include "engine/io/importer/assimp_parts.h"
#include "engine/io/importer/jobs.h"

#include <cctype>
#include <charconv>

namespace rigscope {
namespace {

/// The whole number after each `label`.
std::vector<std::size_t> countsAfter(std::string_view text, std::string_view label) {
    std::vector<std::size_t> counts;
    for (std::size_t at = text.find(label); at != std::string_view::npos; at = text.find(label, at + 1)) {
        const std::size_t start = std::min(text.find_first_not_of(" \t", at + label.size()), text.size());
        std::size_t& count = counts.emplace_back();
        if (std::from_chars(text.data() + start, text.data() + text.size(), count).ec == std::errc::result_out_of_range)
            count = SIZE_MAX;
    }
    return counts;
}

/// Assimp believes a count, and allocates for it or makes up what is missing.
void checkCount(std::size_t count, std::string_view what, std::size_t room) {
    if (count > limits::arrayElements)
        refuse("it claims {} {}, over the limit of {}", count, what, limits::arrayElements);
    if (count > room) refuse("the file is cut short: it claims {} {}, more than it holds", count, what);
}

void checkPly(std::string_view bytes) {
    const std::size_t end = bytes.find("end_header");
    if (end == std::string_view::npos) refuse("the file is cut short: its header has no end");
    const std::string_view header = bytes.substr(0, end);
    const std::string_view body = bytes.substr(end, bytes.find_last_not_of(" \r\n") + 1 - end);
    std::size_t room =
        header.find("format ascii") == std::string_view::npos ? body.size() : std::ranges::count(body, '\n');
    for (const auto& [label, what] : {std::pair("element vertex", "vertices"), {"element face", "faces"}})
        for (const std::size_t count : countsAfter(header, label)) {
            checkCount(count, what, room);
            room -= count;
        }
}

/// Brings a text format to the one spelling that Assimp reads, and refuses what it would read wrongly.
void prepareText(SceneRequest& request, Draft& draft) {
    std::string& bytes = request.bytes;
    const std::string& format = request.extension;
    if (format == ".obj" || format == ".ply" || format == ".stl") {
        const std::string start = decodeText(std::string_view(bytes).substr(0, 4096));
        if (format == ".obj" || (format == ".ply" ? start.find("format ascii") != std::string::npos
                                                  : start.find('\0') == std::string::npos)) {
            std::string text = draft.decodeUndeclared(bytes);
            if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
            std::erase(text, '\r');
            bytes = text.erase(0, text.find_first_not_of(" \t\n")) + '\n';
            if (format == ".stl" && bytes.find("endsolid") == std::string::npos)
                refuse("the file is cut short: it has no 'endsolid'");
        }
    }
    if (format == ".ply") checkPly(bytes);
}

void warnOfMissingMaterials(const SceneRequest& request, Draft& draft) {
    constexpr std::string_view keyword = "mtllib ";
    const std::string& text = request.bytes;
    CompanionFinder finder(utf8Path(request.file));
    for (std::size_t at = text.find(keyword); at != std::string::npos; at = text.find(keyword, at + 1)) {
        if (at > 0 && text[at - 1] != '\n') continue;
        const std::size_t start = at + keyword.size();
        const std::size_t end = text.find_last_not_of(" \t", text.find('\n', start) - 1) + 1;
        const std::string name = text.substr(start, std::max(end, start) - start);
        if (std::error_code ignored; !is_regular_file(finder.find(name), ignored))
            draft.warnings.push_back(
                {"missing-texture", Severity::warning,
                 fmt::format("The material file {} is missing, so its materials may be shown in grey.", name),
                 "Put that file beside the model."});
    }
}

} // namespace

Draft importScene(SceneRequest request) {
    if (request.extension == ".fbx") return importFbx(std::move(request));
    if (request.extension == ".dae") return importCollada(std::move(request));

    Draft draft{.source = {.format = request.extension.substr(1), .metresPerUnit = 0, .upAxis = {}}};
    for (char& letter : draft.source.format) letter = static_cast<char>(std::toupper(letter));
    prepareText(request, draft);
    const aiScene& scene = readWithAssimp(request, draft);

    const std::string stem = utf8Path(request.file).stem().string();
    SceneHints hints;
    if (scene.mRootNode && !scene.HasAnimations()) {
        hints.dropRoot = scene.mRootNode->mTransformation.IsIdentity() &&
                         std::ranges::none_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasBones);
        // Assimp makes names up, such as "<STL_BINARY>".
        if (hints.dropRoot)
            hints.displayNames = {{scene.mRootNode->mName.C_Str(), stem}, {"", stem}, {"defaultobject", stem}};
    }
    convertScene(scene, hints, draft);
    if (draft.instances.empty() && draft.clips.empty() && draft.skins.empty())
        refuse("it holds no surfaces, joints or clips");
    if (request.extension == ".obj") warnOfMissingMaterials(request, draft);
    return draft;
}

} // namespace rigscope
