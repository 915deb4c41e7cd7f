#include "engine/scene/export.h"

#include "app/commands/commands.h"
#include "app/output.h"
#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/scene/engine_verdicts.h"

#include <numeric>

namespace rigscope {
namespace {

ExportSetup joined(const ExportSetup& saved, const ExportSetup& asked) {
    return {saved.visibleOnly || asked.visibleOnly,
            saved.withProps || asked.withProps,
            saved.animationOnly || asked.animationOnly,
            saved.socketsAsJoints || asked.socketsAsJoints,
            saved.split || asked.split,
            asked.largestTexture > 0 ? asked.largestTexture : saved.largestTexture};
}

Result<ExportReport> writeExport(const ExportArguments& arguments) {
    const Result<ExportSetup> setup = arguments.scene.workspace().map(
        [&](const Workspace& workspace) { return joined(workspace.exportSetup, arguments.setup); });
    if (!setup) return errorOf(setup);
    const std::vector<Attachment> noMoreProps;
    Result<Scene> scene = setup->includesProps() ? arguments.scene.load(TextureLoad::all, &noMoreProps)
                                                 : arguments.scene.load(TextureLoad::none);
    const EngineProfiles profiles(userProfileFolder());
    if (const Result<> known = scene.and_then([&](Scene& loaded) {
            return JudgingArguments{.engines = arguments.engines}.applyTo(loaded.workspace, profiles);
        });
        !known)
        return errorOf(known);
    const std::vector<EngineProfile> engines = enginesOf(scene->workspace, profiles);
    Findings warnings;
    std::vector<int> clips(arguments.clips.empty() ? scene->character->clips.size() : 0);
    std::iota(clips.begin(), clips.end(), 0);
    for (const std::string& name : arguments.clips) {
        const Result<int> clip = findClip(*scene->character, name, warnings);
        if (!clip) return errorOf(clip);
        if (std::ranges::count(clips, *clip) == 0) clips.push_back(*clip);
    }
    const Result<Scene> edited = arguments.edits.applyTo(*scene, clips, engines, warnings);
    if (!edited) return errorOf(edited);
    ExportOptions options{.clips = clips, .setup = *setup};
    options.setup.socketsAsJoints |= attachOnlyToJoints(engines);
    if (arguments.orderLike) {
        const Result<Scene> other = SceneArguments{*arguments.orderLike}.load(TextureLoad::none);
        if (!other) return errorOf(other);
        options.orderLike = other->character->model;
    }
    const std::filesystem::path output = utf8Path(arguments.output);
    if (const std::string extension = extensionOf(output); !setup->split && extension != ".glb" && extension != ".vrm")
        return checkNotAnInput(*scene, output).and_then([&]() -> Result<ExportReport> {
            return failIn(output, "export writes GLB, so the name must end in .glb, or .vrm for an avatar");
        });
    Result<ExportReport> report = exportGlb(*edited, options, output);
    if (report) append(report->warnings, warnings);
    return report;
}

} // namespace

int runExport(const ExportArguments& arguments) {
    const Result<ExportReport> report = writeExport(arguments);
    if (!report) return reportError(report.error());
    if (arguments.json) {
        printJson({{"output", arguments.output},
                   {"files", pathsJson(report->files)},
                   {"clip_count", report->clipCount},
                   {"warnings", findingsJson(report->warnings)}});
    } else {
        reportWarnings(report->warnings);
        printLine("Wrote {} with {}.",
                  report->files.size() == 1 ? report->files[0].string() : counted(report->files.size(), "file"),
                  counted(report->clipCount, "clip"));
    }
    return exitDone;
}

} // namespace rigscope
