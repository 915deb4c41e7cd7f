#include "engine/scene/scene_check.h"

#include "engine/core/name_suggestions.h"
#include "engine/inspect/check.h"
#include "engine/inspect/diff.h"

#include <algorithm>

namespace rigscope {
namespace {

Findings mappedToNothing(const Character& character, const ClipSource& source) {
    Findings findings;
    for (const auto& [from, to] : source.boneMap)
        if (!to.empty() && !character.skeleton().find(to))
            findings.push_back({.id = "missing-bone",
                                .severity = Severity::error,
                                .file = source.file,
                                .message = fmt::format("'{}' is mapped to '{}', which the character lacks.", from, to),
                                .fix = "Map it again in Compare mode.",
                                .bone = to,
                                .suggestions = NameSuggester(character.skeleton().names()).suggest(to)});
    return findings;
}

} // namespace

Finding unreadableFinding(const Error& error) {
    return {"unreadable-file", Severity::error, error.file, fmt::format("It cannot be opened: {}.", error.cause),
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
    append(findings, character.sequenceFaults);
    Model cutClips{character.model->file, character.skeleton()};
    for (int clip = character.firstSequence(); clip < character.clips.size(); ++clip)
        cutClips.clips.add(character.clips[clip]);
    append(findings, checkClips(cutClips, {.thresholds = options.thresholds}, progress));
    for (const ClipSource& source : std::span(character.sources).subspan(1)) {
        if (!source.model || progress.stop.stop_requested()) continue;
        append(findings, diffRigs(*character.model, *source.model,
                                  {character.skin, source.boneMap, options.engines, options.thresholds})
                             .findings);
        append(findings, mappedToNothing(character, source));
        append(findings,
               checkClips(*source.model, {.engines = options.engines, .thresholds = options.thresholds}, progress));
    }
    // Wrong limbs matter more than anything else of their severity.
    std::ranges::stable_partition(findings, [](const Finding& finding) { return finding.id == "joint-order"; });
    sortBySeverity(findings);
    return findings;
}

} // namespace rigscope
