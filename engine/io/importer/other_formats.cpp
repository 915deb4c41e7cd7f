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

void checkBvh(std::string_view text) {
    const std::size_t motion = text.find("Frame Time:");
    if (motion == std::string_view::npos) refuse("the file is cut short: it has no frames");
    std::size_t channels = 0;
    for (const std::size_t count : countsAfter(text.substr(0, motion), "CHANNELS")) {
        if (count != 3 && count != 6 && count != 0)
            refuse("a joint has {} channels; only 3 or 6 can be read. Export it with all three rotations", count);
        channels += count;
    }
    std::size_t words = 0;
    for (std::size_t at = motion; at < text.size(); ++at) words += text[at] > ' ' && text[at - 1] <= ' ' ? 1 : 0;
    constexpr std::size_t wordsOfFrameTime = 3;
    for (const std::size_t frames : countsAfter(text.substr(0, motion), "Frames:"))
        checkCount(frames, "frames",
                   (std::max(words, wordsOfFrameTime) - wordsOfFrameTime) / std::max<std::size_t>(channels, 1));
}

/// Assimp ends a name at a blank, so this stands in for those in "Bip01 L Thigh".
constexpr char blankInName = '\x1f';

void joinBvhNames(std::string& text) {
    const std::size_t motion = text.find("Frame Time:");
    for (std::size_t line = 0; line < motion; line = text.find('\n', line) + 1) {
        const std::string_view rest = std::string_view(text).substr(text.find_first_not_of(" \t", line));
        if (!rest.starts_with("ROOT ") && !rest.starts_with("JOINT ")) continue;
        const std::size_t start = text.find_first_not_of(' ', text.size() - rest.size() + rest.find(' '));
        const std::size_t last = text.find_last_not_of(" \t", text.find_first_of("{\n", start) - 1);
        for (std::size_t at = start; at < last; ++at)
            if (text[at] == ' ') text[at] = blankInName;
    }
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
void prepareText(SceneRequest& request) {
    std::string& bytes = request.bytes;
    const std::string& format = request.extension;
    if (format == ".bvh" || format == ".obj" || format == ".ply" || format == ".stl") {
        std::string text = decodeText(bytes);
        const bool isText = format == ".bvh" || format == ".obj" || text.find('\0') == std::string::npos;
        if (isText && (format != ".ply" || text.find("format ascii") != std::string::npos)) {
            if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
            std::erase(text, '\r');
            bytes = text.erase(0, text.find_first_not_of(" \t\n")) + '\n';
            if (format == ".stl" && bytes.find("endsolid") == std::string::npos)
                refuse("the file is cut short: it has no 'endsolid'");
        }
    }
    if (format == ".bvh") {
        checkBvh(bytes);
        joinBvhNames(bytes);
    }
    if (format == ".ply") checkPly(bytes);
}

void warnOfMissingMaterials(const SceneRequest& request, Draft& draft) {
    constexpr std::string_view keyword = "mtllib ";
    const std::string& text = request.bytes;
    CompanionFinder finder(request.file);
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
    prepareText(request);
    const aiScene& scene = readWithAssimp(request, draft);
    const bool isBvh = request.extension == ".bvh";
    const std::string stem = std::filesystem::path(request.file).stem().string();
    SceneHints hints;
    if (!isBvh && scene.mRootNode && !scene.HasAnimations()) {
        hints.dropRoot = scene.mRootNode->mTransformation.IsIdentity() &&
                         std::ranges::none_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasBones);
        // Assimp makes names up, such as "<STL_BINARY>".
        if (hints.dropRoot)
            hints.displayNames = {{scene.mRootNode->mName.C_Str(), stem}, {"", stem}, {"defaultobject", stem}};
    }
    convertScene(scene, hints, draft);
    if (isBvh && draft.clips.size() == 1) draft.clips[0].name = stem;
    if (isBvh)
        for (Node& node : draft.nodes) std::ranges::replace(node.name, blankInName, ' ');
    if (draft.instances.empty() && draft.clips.empty() && draft.skins.empty())
        refuse("it holds no surfaces, joints or clips");
    if (request.extension == ".obj") warnOfMissingMaterials(request, draft);
    return draft;
}

} // namespace rigscope
