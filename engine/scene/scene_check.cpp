#include "engine/scene/scene_check.h"

#include "engine/core/name_suggestions.h"
#include "engine/core/parallel.h"
#include "engine/inspect/check.h"
#include "engine/inspect/diff.h"
#include "engine/scene/fixes.h"
#include "engine/scene/scene_report.h"

#include <algorithm>

namespace rigscope {
namespace {

Findings mappedToNothing(const Character& character, const ClipSource& source) {
    Findings findings;
    for (const auto& [from, to] : source.boneMap)
        if (!to.empty() && !character.namedModel->skeleton.find(to))
            findings.push_back({.id = "missing-bone",
                                .severity = Severity::error,
                                .file = source.file,
                                .message = fmt::format("'{}' is mapped to '{}', which the character lacks.", from, to),
                                .fix = "Map it again in Compare mode.",
                                .bone = to,
                                .suggestions = NameSuggester(character.skeleton().names()).suggest(to)});
    return findings;
}

Model withoutClips(const Model& rig, const std::filesystem::path& file) {
    Model model = rig.share();
    model.file = file;
    model.clips = {};
    return model;
}

/// Once a character is repacked, its clips reach an engine in its own file. Then only what binds wrongly here matters.
Findings checkBinding(const Character& character, const ClipSource& source, const CheckOptions& options) {
    const Model& named = *character.namedModel;
    if (!character.model->isRepacked)
        return diffRigs(named, *source.model, {character.skin, source.boneMap, options.engines, options.thresholds})
            .findings;
    BoneMap map = source.boneMap;
    const std::vector<NodeMatch> matches = matchNames(named.skeleton, source.model->skeleton, map);
    for (int node = 0; node < std::ssize(matches); ++node)
        if (matches[node].match == Match::loose)
            map.emplace(source.model->skeleton.node(node).name, named.skeleton.node(matches[node].node).name);
    Findings findings = diffRigs(named, *source.model, {character.skin, map, {}, options.thresholds}).findings;
    std::erase_if(findings, [](const Finding& finding) {
        return finding.id == "joint-order" || finding.id == "path-differs" ||
               (finding.id == "unbound-track" && finding.severity == Severity::info);
    });
    return findings;
}

/// A clip is judged as its file has it, unless retargeting or an edit has changed its keys.
Findings checkClipFile(const Character& character, const ClipSource& source, const CheckOptions& options,
                       const Progress& progress) {
    Findings findings = source.retargetFindings;
    if (!source.retargeter) append(findings, checkBinding(character, source, options));
    append(findings, mappedToNothing(character, source));
    Model authored = withoutClips(*source.model, source.file);
    std::optional<Model> edited;
    for (int index = source.firstClip; index < source.firstClip + source.clipCount; ++index) {
        const Clip& clip = character.clips[index];
        if (!source.retargeter && !character.model->isRepacked &&
            clip.sharesCurvesWith(*character.entries[index].input)) {
            authored.clips.add(character.authored(index).renamed(clip.name()));
            continue;
        }
        if (!edited) edited = withoutClips(*character.model, source.file);
        edited->clips.add(clip);
    }
    const CheckOptions ofClips{.engines = options.engines, .thresholds = options.thresholds};
    append(findings, checkClips(authored, ofClips, progress));
    if (edited) append(findings, checkClips(*edited, ofClips, progress));
    return findings;
}

} // namespace

Finding unreadableFinding(const Error& error) {
    return {"unreadable-file", Severity::error, error.file, fmt::format("It cannot be opened: {}.", error.cause),
            "Export it again, or relink it if it has moved."};
}

SceneReport reportScene(const Scene& scene, const EngineProfiles& profiles, const Progress& progress) {
    const Workspace& workspace = scene.workspace;
    const Character& character = *scene.character;
    Findings findings = scene.importWarnings();
    for (const Error& error : scene.loadErrors()) findings.push_back(unreadableFinding(error));
    if (!modelOf(scene.files, workspace.character)) return {findings};

    CheckOptions options{.requiredBones = workspace.requiredBones,
                         .thresholds = workspace.thresholds,
                         .skin = character.skin,
                         .posesFrom = &character.clips};
    for (const Attachment& attachment : workspace.attachments) {
        options.attachedBones.push_back(attachment.bone);
        if (std::ranges::none_of(workspace.attachments, [&](const Attachment& other) {
                return other.bone == attachment.bone && other.name.empty();
            }))
            options.behindSockets.push_back(attachment.bone);
        // Export adds a socket, so a game will find it.
        if (!attachment.name.empty()) std::erase(options.requiredBones, attachment.name);
    }
    for (const std::string& name : workspace.engines) {
        if (Result<EngineProfile> engine = profiles.find(name))
            options.engines.push_back(std::move(*engine));
        else
            findings.push_back({"unknown-engine", Severity::error, workspace.character,
                                fmt::format("It is not checked for '{}': {}.", name, engine.error().message()),
                                "Add the profile, or take it off the workspace's engines."});
    }
    Model own = withoutClips(*character.model, character.model->file);
    Model subclips = withoutClips(*character.model, character.model->file);
    for (int clip = 0; clip < character.clips.size(); ++clip)
        if (const ClipEntry& entry = character.entries[clip]; entry.isSubclip() || entry.source == 0)
            (entry.isSubclip() ? subclips : own).clips.add(character.clips[clip]);
    std::vector<Findings> parts = {checkModel(own, options, progress), character.sequenceFaults, character.editFaults,
                                   checkBudget(*character.model, workspace.budget),
                                   checkClips(subclips, {.thresholds = options.thresholds}, progress)};
    const std::span clipFiles = std::span(character.sources).subspan(1);
    const std::size_t first = parts.size();
    parts.resize(first + clipFiles.size());
    parallelFor(clipFiles.size(), [&](std::size_t index) {
        if (clipFiles[index].model && !progress.stop.stop_requested())
            parts[first + index] = checkClipFile(character, clipFiles[index], options, progress);
    });
    for (Findings& part : parts) std::ranges::move(part, std::back_inserter(findings));
    std::vector<EngineVerdict> verdicts = judgeInEngines(character, options.engines, progress);
    applyVerdicts(scene, verdicts, findings);
    dropRepeats(findings);
    // Wrong limbs matter more than anything else of their severity.
    std::ranges::stable_partition(findings, [](const Finding& finding) { return finding.id == "joint-order"; });
    sortBySeverity(findings);
    for (Finding& finding : findings) finding.isFixable = !fixesFor(scene, options.engines, finding).empty();
    return {std::move(findings), std::move(verdicts)};
}

Findings checkScene(const Scene& scene, const EngineProfiles& profiles, const Progress& progress) {
    return reportScene(scene, profiles, progress).findings;
}

} // namespace rigscope
