#include "engine/core/text.h"
#include "engine/inspect/engines/loading.h"
#include "engine/scene/scene_report.h"

#include <algorithm>

namespace rigscope {
namespace {

bool isOneOf(const Finding& finding, std::initializer_list<std::string_view> ids) {
    return std::ranges::count(ids, finding.id) > 0;
}

/// One finding for each cause, from the clip in which it does most harm.
Findings causesIn(const EngineVerdict& verdict) {
    Findings all = verdict.atRest ? verdict.atRest->causes : Findings();
    for (const engines::ClipVerdict& clip : verdict.clips) std::ranges::copy(clip.causes, back_inserter(all));
    std::ranges::stable_sort(all, std::greater{}, &Finding::distance);
    Findings causes;
    std::vector<std::size_t> repeats;
    for (Finding& cause : all) {
        const auto earlier = std::ranges::find_if(causes, [&](const Finding& kept) {
            return kept.id == cause.id && kept.file == cause.file && kept.fix == cause.fix &&
                   (kept.distance ? cause.distance.has_value() : kept.message == cause.message);
        });
        if (earlier != causes.end()) {
            ++repeats[earlier - causes.begin()];
            continue;
        }
        causes.push_back(std::move(cause));
        repeats.push_back(0);
    }
    for (std::size_t index = 0; index < causes.size(); ++index)
        if (repeats[index] > 0 && causes[index].distance)
            causes[index].message += fmt::format(" It shows in {} too.", counted(repeats[index], "other clip"));
    return causes;
}

/// A track that is lost without moving a vertex may still be one that the game needs, as for an eye or a socket.
void addUnseenLosses(const Character& character, const EngineVerdict& verdict, Findings& findings) {
    for (int clip = 0; clip < std::ssize(verdict.clips); ++clip) {
        const std::string& bone = verdict.clips[clip].unboundTrack;
        const std::filesystem::path& file = character.sources[character.sourceOf(clip)].file;
        if (bone.empty() || verdict.clips[clip].plays != engines::Plays::same ||
            std::ranges::any_of(findings, [&](const Finding& known) {
                return known.file == file && isOneOf(known, {"unbound-track", "path-differs"});
            }))
            continue;
        findings.push_back(
            {.id = "unbound-track",
             .file = file,
             .message = fmt::format("{} finds no target for the track of '{}', and drops it. No vertex shows that.",
                                    verdict.engine.title, bone),
             .fix = "Export both files with the same bones in the skin, and the same nodes above them.",
             .bone = bone,
             .engine = verdict.engine.name});
    }
}

/// Whether every engine finds a target for each track of that file, and plays its clips as they were authored.
bool bindsEverywhere(const Character& character, std::span<const EngineVerdict> verdicts,
                     const std::filesystem::path& file) {
    for (const EngineVerdict& verdict : verdicts)
        for (int clip = 0; clip < std::ssize(verdict.clips); ++clip)
            if (character.sources[character.sourceOf(clip)].file == file &&
                (verdict.clips[clip].plays != engines::Plays::same || !verdict.clips[clip].unboundTrack.empty()))
                return false;
    return true;
}

bool didNoHarm(const Scene& scene, std::span<const EngineVerdict> verdicts, const Finding& foreseen) {
    const Character& character = *scene.character;
    if (foreseen.id == "duplicate-name")
        return !character.clips.empty() && std::ranges::count(scene.workspace.requiredBones, foreseen.bone) == 0 &&
               std::ranges::count(scene.workspace.attachments, foreseen.bone, &Attachment::bone) == 0 &&
               std::ranges::all_of(character.sources, [&](const ClipSource& source) {
                   return bindsEverywhere(character, verdicts, source.file);
               });
    if (isOneOf(foreseen, {"unbound-track", "ambiguous-name", "joint-order", "path-differs"}))
        return bindsEverywhere(character, verdicts, foreseen.file);
    // What no clip was there to show, or no engine got far enough to, may still do harm.
    const bool wasPlayed = !character.clips.empty() && std::ranges::all_of(verdicts, [](const EngineVerdict& verdict) {
        return std::ranges::count(verdict.clips, engines::Plays::fails, &engines::ClipVerdict::plays) <
               std::ssize(verdict.clips);
    });
    return wasPlayed && isOneOf(foreseen, {"too-many-influences", "joint-before-parent", "extra-skins", "weight-sum"});
}

/// Returns whether `cause` stands for `foreseen` too.
bool absorb(Finding& cause, const Finding& foreseen, bool isOnlyOne) {
    if (isOneOf(foreseen, {"joint-order", "path-differs", "unbound-track", "unit-scale"})) {
        if (!isOnlyOne) return false;
        cause.message += " " + foreseen.message;
        cause.suggestions = foreseen.suggestions;
        return true;
    }
    if (cause.vertices.empty()) cause.vertices = foreseen.vertices;
    return isOnlyOne || isOneOf(foreseen, {"dropped-channel", "too-many-influences", "too-many-joints", "extra-skins"});
}

} // namespace

void applyVerdicts(const Scene& scene, std::span<const EngineVerdict> verdicts, Findings& findings) {
    if (verdicts.empty()) return;
    const Character& character = *scene.character;
    Findings causes;
    for (const EngineVerdict& verdict : verdicts) {
        append(causes, causesIn(verdict));
        for (const ClipSource& source : character.sources)
            if (source.model && !source.retargeter && (source.model == character.model || !character.model->isRepacked))
                std::ranges::copy(engines::loadingNotes(verdict.engine, *source.model, source.model == character.model),
                                  back_inserter(causes));
    }
    const auto isAlike = [](const Finding& one) {
        return [&one](const Finding& other) { return other.id == one.id && other.file == one.file; };
    };
    Findings kept;
    for (const Finding& foreseen : findings) {
        // A mute names the finding as it was foreseen, and goes on holding for what is measured.
        if (scene.workspace.isMuted(foreseen) && std::ranges::all_of(findings, [&](const Finding& other) {
                return !isAlike(foreseen)(other) || scene.workspace.isMuted(other);
            }))
            std::erase_if(causes, isAlike(foreseen));
        const auto cause = std::ranges::find_if(causes, isAlike(foreseen));
        if (cause != causes.end() && absorb(*cause, foreseen, std::ranges::count_if(findings, isAlike(foreseen)) == 1))
            continue;
        kept.push_back(foreseen);
        if (foreseen.severity == Severity::error && cause == causes.end() && didNoHarm(scene, verdicts, foreseen)) {
            kept.back().severity = Severity::warning;
            kept.back().message += " The chosen engines still play these clips correctly.";
        }
    }
    findings = std::move(causes);
    std::ranges::move(kept, back_inserter(findings));
    for (const EngineVerdict& verdict : verdicts) addUnseenLosses(character, verdict, findings);
}

} // namespace rigscope
