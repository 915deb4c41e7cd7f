#include "engine/scene/scene_check.h"

#include "engine/core/text.h"
#include "engine/inspect/check.h"
#include "engine/inspect/diff.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Without the spaces, no-break spaces, byte-order marks and empty spreadsheet cells around it.
std::string_view trimmed(std::string_view line) {
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        for (const std::string_view blank : {" ", "\t", ",", ";", "\x1A", "\u00A0", "\u200B", "\uFEFF"}) {
            if (line.starts_with(blank)) line.remove_prefix(blank.size());
            if (line.ends_with(blank)) line.remove_suffix(blank.size());
        }
    }
    return line.size() > 1 && line.front() == '"' && line.back() == '"' ? line.substr(1, line.size() - 2) : line;
}

} // namespace

std::vector<std::string> parseBoneList(std::string_view bytes) {
    const std::string text = decodeText(bytes);
    std::vector<std::string> names;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view name = trimmed(std::string_view(text).substr(start, end - start));
        if (!name.empty() && name.front() != '#' && std::ranges::count(names, name) == 0) names.emplace_back(name);
        start = end + 1;
    }
    return names;
}

Finding unreadableFinding(const Error& error) {
    return {"unreadable-file", Severity::error, error.file,
            fmt::format("{} cannot be opened: {}.", error.file.filename().string(), error.cause),
            "Export it again, or relink it if it has moved."};
}

Findings checkScene(const Scene& scene, const EngineProfiles& profiles, const Progress& progress) {
    const Workspace& workspace = scene.workspace;
    const Character& character = *scene.character;
    Findings findings = scene.importWarnings();
    for (const Error& error : scene.loadErrors()) findings.push_back(unreadableFinding(error));
    if (!modelOf(scene.files, workspace.character)) return findings;

    CheckOptions options{.requiredBones = workspace.requiredBones,
                         .thresholds = workspace.thresholds,
                         .skin = character.skin,
                         .posesFrom = &character.clips};
    for (const Attachment& attachment : workspace.attachments) options.requiredBones.push_back(attachment.bone);
    for (const std::string& name : workspace.engines) {
        if (Result<EngineProfile> engine = profiles.find(name))
            options.engines.push_back(std::move(*engine));
        else
            findings.push_back({"unknown-engine", Severity::error, workspace.character,
                                fmt::format("It is not checked for '{}': {}.", name, engine.error().message()),
                                "Add the profile, or take it off the workspace's engines."});
    }
    append(findings, checkModel(*character.model, options, progress));
    for (const ClipSource& source : std::span(character.sources).subspan(1)) {
        if (!source.model || progress.stop.stop_requested()) continue;
        append(findings, diffRigs(*character.model, *source.model,
                                  {character.skin, source.boneMap, options.engines, options.thresholds})
                             .findings);
        append(findings,
               checkClips(*source.model, {.engines = options.engines, .thresholds = options.thresholds}, progress));
    }
    sortBySeverity(findings);
    return findings;
}

} // namespace rigscope
