#include "engine/scene/export.h"

#include "engine/core/files.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/inspect/diff.h"
#include "engine/inspect/key_coverage.h"
#include "engine/io/rewrite_glb.h"
#include "engine/scene/export_model.h"
#include "engine/scene/export_summary.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

Result<> checkNotPartOf(const Model& model, const fs::path& output) {
    const auto isOutput = [&](const fs::path& input) { return isSameFile(input, output); };
    if (isOutput(model.file) || std::ranges::any_of(model.dependencies, isOutput))
        return failIn(output, "this is one of the input files, which are never overwritten. Choose another name");
    return {};
}

Result<std::vector<int>> orderLike(const Character& character, const Model& model, const Model& other,
                                   Findings& warnings) {
    if (model.skeleton.skins().empty()) return failIn(model.file, "it has no skin, so there are no joints to reorder");
    const auto source = std::ranges::find(character.sources, other.file, &ClipSource::file);
    const RigDiff diff =
        diffRigs(model, other,
                 {character.skin, source == character.sources.end()
                                      ? mapAcrossRenames({}, other.skeleton, character.authoredModel->skeleton,
                                                         character.namedModel->skeleton)
                                      : source->boneMap});

    std::vector<int> order;
    std::vector<std::string> gaps;
    std::size_t gapsThatShift = 0;
    for (const JointEntry& joint : diff.otherJoints) {
        if (joint.state == JointState::ambiguous)
            return failIn(other.file, "its joint order is ambiguous: several joints are named '{}'", joint.name);
        if (joint.partner < 0) {
            gaps.push_back(joint.name);
            continue;
        }
        order.push_back(joint.partner);
        gapsThatShift = gaps.size();
    }
    if (order.empty())
        return failIn(other.file, "it shares no joint names with {}, so it gives no order", model.fileName());
    std::vector<std::string> extra;
    for (int index = 0; index < std::ssize(diff.characterJoints); ++index)
        if (diff.characterJoints[index].partner < 0) {
            order.push_back(index);
            extra.push_back(diff.characterJoints[index].name);
        }

    const auto warn = [&](std::string message) {
        warnings.push_back({"export-order-partial", Severity::warning, model.file, std::move(message),
                            "Reorder the file that has more joints instead, or export both with the same set."});
    };
    if (!gaps.empty())
        warn(fmt::format(
            "{} lacks {}, which {} has{}.", model.fileName(), quotedList(gaps), other.fileName(),
            gapsThatShift > 0
                ? ". The joints after them keep their order but not their indices, so binding by index still fails"
                : ""));
    if (!extra.empty())
        warn(fmt::format("{} has no {}; in the export they come last.", other.fileName(), quotedList(extra)));
    return order;
}

Findings workspaceOnlyEdits(const Workspace& workspace, const ExportOptions& options) {
    const std::vector<std::string> left = workspaceOnlyParts(workspace, options);
    if (left.empty()) return {};
    return {{"export-workspace-only", Severity::warning, workspace.character,
             fmt::format("The export leaves out: {}.", fmt::join(left, ", ")),
             "Set these in the game, or in the source file."}};
}

/// Why that source's clips may not be what their author made. What only concerns its look does not go into the export.
Findings doubtsAbout(const Character& character, int source) {
    constexpr std::array ofLook = {"missing-texture", "unreadable-texture", "unsupported-extension"};
    Findings doubts = character.warningsFor(source);
    for (const Finding& warning : character.sources[source].model->warnings)
        if (source > 0 && warning.severity > Severity::info && std::ranges::count(ofLook, warning.id) == 0)
            doubts.push_back(warning);
    return doubts;
}

/// An engine could reach only the first of two clips of one name.
std::vector<Clip> uniquelyNamed(const Character& character, const std::vector<int>& chosen, Findings& warnings) {
    std::vector<Clip> clips;
    std::map<std::string, int> uses;
    for (const int index : chosen) ++uses[character.clips[index].name()];
    std::map<std::string, int> repeats;
    std::set<std::string> taken;
    std::vector<std::string> newNames;
    for (const int index : chosen) {
        const Clip& clip = character.clips[index];
        const bool isFirst = taken.insert(clip.name()).second;
        if (clip.name().empty() || clip.origin().file == character.model->file || uses[clip.name()] == 1 ||
            (isFirst && !isStockClipName(clip.name()))) {
            clips.push_back(clip);
            continue;
        }
        const std::string title = character.clipTitle(index);
        std::string name = title;
        while (uses.contains(name) || !taken.insert(name).second)
            name = fmt::format("{} #{}", title, 1 + ++repeats[title]);
        clips.push_back(clip.renamed(name));
        newNames.push_back(name);
    }
    if (!newNames.empty())
        warnings.push_back(
            {"export-clip-renamed", Severity::warning, character.model->file,
             fmt::format("Clips that share a name are told apart by their files: {}.", quotedList(newNames)),
             "Give each clip a name of its own."});
    return clips;
}

/// Where keys are reduced, a track that no clip takes from its rest value need not be there at all.
void dropIdleTracks(const Character& character, std::span<const int> chosen, std::vector<Clip>& clips) {
    const auto isReduced = [&](int clip) { return findEdit<ReduceKeys>(character.entries[clip].recipe) != nullptr; };
    if (std::ranges::none_of(chosen, isReduced)) return;
    const std::vector<TrackId> moved = tracksOffRest(character.skeleton(), character.clips);
    for (std::size_t index = 0; index < clips.size(); ++index) {
        std::vector<Channel> kept;
        for (const Channel& channel : clips[index].channels())
            if (std::ranges::binary_search(moved, TrackId{channel.node, channel.property})) kept.push_back(channel);
        if (isReduced(chosen[index]) && !kept.empty())
            clips[index] = clips[index].withChannels(character.skeleton(), std::move(kept)).value_or(clips[index]);
    }
}

Result<std::vector<int>> chosenClips(const Character& character, const ExportOptions& options) {
    std::vector<int> chosen(character.clips.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    if (options.clips) chosen = *options.clips;
    for (const int clip : chosen)
        if (!character.clips.at(clip)) return fail("there is no clip {}", clip);
    return chosen;
}

Result<> checkOutput(const Scene& scene, const ExportOptions& options, const fs::path& output) {
    return checkNotAnInput(scene, output).and_then([&] {
        return options.orderLike ? checkNotPartOf(*options.orderLike, output) : Result<>();
    });
}

/// A name from a file must not lead into another folder, or be one that a file system refuses.
std::string asFileName(std::string name) {
    constexpr std::size_t longest = 120;
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter < ' ' ||
                   std::string_view(R"(/\:*?"<>|)").find(static_cast<char>(letter)) != std::string::npos;
        },
        '_');
    if (name.starts_with('.')) name.front() = '_';
    std::size_t end = std::min(name.size(), longest);
    while (end < name.size() && (static_cast<unsigned char>(name[end]) & 0xC0U) == 0x80U) ++end;
    return name.substr(0, end);
}

Result<ExportReport> exportOneFile(const Scene& scene, const ExportOptions& options, const fs::path& output,
                                   const Progress& progress) {
    Result<EncodedExport> encoded =
        checkOutput(scene, options, output).and_then([&] { return encodeExport(scene, options, progress); });
    if (!encoded) return errorOf(encoded);
    if (!progress.proceed(0.9F)) return cancelled(output);
    encoded->report.files = {output};
    return writeFileAtomically(output, encoded->bytes).map([&] { return std::move(encoded->report); });
}

Result<ExportReport> exportEachClip(const Scene& scene, const ExportOptions& options, const fs::path& output,
                                    const Progress& progress) {
    const Result<std::vector<int>> chosen = chosenClips(*scene.character, options);
    if (!chosen) return errorOf(chosen);
    if (chosen->empty()) return failIn(scene.workspace.character, "there is no clip to write a file for");
    const bool isFolder = extensionOf(output) != ".glb";
    const fs::path folder = isFolder ? output : output.parent_path();
    ExportReport whole;
    std::set<std::string> taken;
    for (const int clip : *chosen) {
        const std::string stem =
            (isFolder ? "" : output.stem().string() + "_") + asFileName(scene.character->clipTitle(clip));
        std::string name = stem;
        for (int number = 2; !taken.insert(lowerCase(name)).second; ++number) name = fmt::format("{}_{}", stem, number);
        if (const Result<> apart =
                checkOutput(scene, options, whole.files.emplace_back(folder / utf8Path(name + ".glb")));
            !apart)
            return errorOf(apart);
    }
    std::error_code error;
    if (isFolder) create_directories(folder, error);
    if (error) return failIn(folder, "the folder cannot be made: {}", error.message());
    ExportOptions one = options;
    for (std::size_t index = 0; index < chosen->size(); ++index) {
        one.clips = std::vector{(*chosen)[index]};
        Result<ExportReport> report = exportOneFile(scene, one, whole.files[index], {progress.stop});
        if (!report) return report;
        whole.clipCount += report->clipCount;
        append(whole.warnings, report->warnings);
        if (!progress.proceed(static_cast<float>(index + 1) / static_cast<float>(chosen->size())))
            return cancelled(output);
    }
    return whole;
}

} // namespace

Result<> checkNotAnInput(const Scene& scene, const fs::path& output) {
    if (Result<> apart = checkNotPartOf({scene.workspace.review.olderVersion}, output); !apart) return apart;
    for (const fs::path& file : scene.workspace.files()) {
        const ModelPtr model = modelOf(scene.files, file);
        if (Result<> apart = model ? checkNotPartOf(*model, output) : checkNotPartOf({file}, output); !apart)
            return apart;
    }
    return {};
}

Result<EncodedExport> encodeExport(const Scene& scene, const ExportOptions& options, const Progress& progress) {
    const Character& character = *scene.character;
    if (!character.authoredModel)
        return failIn(scene.workspace.character, "it is not open, so there is nothing to export");
    const Result<std::vector<int>> chosen = chosenClips(character, options);
    if (!chosen) return errorOf(chosen);
    std::set<int> sources;
    for (const int clip : *chosen) sources.insert(character.sourceOf(clip));
    ExportReport report{.warnings = character.sequenceFaults};
    append(report.warnings, character.editFaults);
    const std::vector<int> used(sources.begin(), sources.end());
    std::vector<Findings> doubts(used.size());
    parallelFor(used.size(), [&](std::size_t index) { doubts[index] = doubtsAbout(character, used[index]); });
    for (Findings& some : doubts) std::ranges::move(some, std::back_inserter(report.warnings));
    std::vector<Clip> clips = uniquelyNamed(character, *chosen, report.warnings);
    // Clips for another file's meshes cannot count on this one's rest pose.
    if (!options.setup.animationOnly) dropIdleTracks(character, *chosen, clips);
    const Result<Model> model = modelToExport(scene, options, clips, report.warnings);
    if (!model) return errorOf(model);
    GlbRewrite rewrite{
        {model->clips.begin(), model->clips.end()}, character.skin, {}, options.load, options.setup.largestTexture};
    if (options.orderLike) {
        Result<std::vector<int>> order = orderLike(character, *model, *options.orderLike, report.warnings);
        if (!order) return errorOf(order);
        rewrite.jointOrder = std::move(*order);
    }
    if (scene.workspace.motion.rootMode == RootMode::inPlace)
        report.warnings.push_back({"export-in-place", Severity::info, character.model->file,
                                   "The workspace pins all clips in place, so they are written without root motion.",
                                   "To keep it, choose As edited on the Motion tab."});
    append(report.warnings, workspaceOnlyEdits(scene.workspace, options));

    Result<RewrittenGlb> glb = rewriteGlb(*model, rewrite, progress);
    if (!glb) return errorOf(glb);
    std::ranges::copy(glb->warnings, std::back_inserter(report.warnings));
    dropRepeats(report.warnings);
    report.clipCount = static_cast<int>(
        std::ranges::count_if(rewrite.clips, [](const Clip& clip) { return !clip.channels().empty(); }));
    return EncodedExport{std::move(glb->bytes), std::move(report)};
}

Result<ExportReport> exportGlb(const Scene& scene, const ExportOptions& options, const fs::path& output,
                               const Progress& progress) {
    return (options.setup.split ? exportEachClip : exportOneFile)(scene, options, output, progress);
}

} // namespace rigscope
