#pragma once

#include "engine/core/text_encoding.h"
#include "engine/model/model.h"

#include <algorithm>
#include <string>
#include <vector>

/// What the readers of formats other than glTF make: a model as plain data, which can pass through a pipe and which
/// nobody trusts until finishDraft has validated it.
namespace rigscope {

struct DraftChannel {
    int node = noNode;
    Property property = Property::translation;
    Curve curve = {};
};

struct DraftClip {
    std::string name = {};
    double duration = 0;
    std::vector<DraftChannel> channels = {};
    bool loops = false; ///< The file says so.
};

struct DraftImage {
    std::string name = {};  ///< The path as the file spells it.
    std::string bytes = {}; ///< Encoded; empty unless it is embedded.
};

struct DraftWarning {
    std::string id = {};
    Severity severity = Severity::warning;
    std::string message = {};
    std::string fix = {};
};

struct Draft {
    SourceInfo source = {};
    std::vector<Node> nodes = {};
    std::vector<Skin> skins = {};
    std::vector<DraftClip> clips = {};
    std::vector<Mesh> meshes = {};
    std::vector<MeshInstance> instances = {};
    std::vector<Material> materials = {};
    std::vector<DraftImage> images = {};
    std::vector<DraftWarning> warnings = {};
    std::vector<std::string> filesRead = {};
    std::vector<std::string> filesLookedFor = {};

    /// The encoding of text in a format that declares none, with a warning if it had to be guessed.
    [[nodiscard]] std::string encodingOf(std::string_view bytes) {
        std::string encoding = guessEncoding(bytes);
        if (evidentEncoding(bytes).empty())
            warnOnce("text-encoding", Severity::warning,
                     fmt::format("The file's text is not valid UTF-8. It is read as {}, so names may be garbled.",
                                 encoding == "UTF-8" ? "UTF-8 with stray Windows-1252 bytes" : encoding),
                     "Save the file as UTF-8.");
        return encoding;
    }
    [[nodiscard]] std::string decodeUndeclared(std::string_view bytes) { return decodeText(bytes, encodingOf(bytes)); }

    /// Adds a warning, unless there is one of that id that is as severe.
    void warnOnce(std::string id, Severity severity, std::string message, std::string fix) {
        auto earlier = std::ranges::find(warnings, id, &DraftWarning::id);
        if (earlier != warnings.end() && earlier->severity >= severity) return;
        if (earlier == warnings.end()) earlier = warnings.emplace(earlier);
        *earlier = {std::move(id), severity, std::move(message), std::move(fix)};
    }
};

} // namespace rigscope
