#include "engine/scene/export.h"

#include "app/commands/commands.h"
#include "app/output.h"
#include "engine/core/files.h"
#include "engine/core/text.h"

namespace rigscope {
namespace {

Result<ExportReport> writeExport(const ExportArguments& arguments) {
    const Result<Scene> scene = arguments.scene.load(TextureLoad::none);
    if (!scene) return errorOf(scene);
    ExportOptions options;
    Findings warnings;
    if (!arguments.clips.empty()) options.clips.emplace();
    for (const std::string& name : arguments.clips) {
        const Result<int> clip = findClip(*scene->character, name, warnings);
        if (!clip) return errorOf(clip);
        if (options.clips && std::ranges::count(*options.clips, *clip) == 0) options.clips->push_back(*clip);
    }
    if (arguments.orderLike) {
        const Result<Scene> other = SceneArguments{*arguments.orderLike}.load(TextureLoad::none);
        if (!other) return errorOf(other);
        options.orderLike = other->character->model;
    }
    if (const std::string extension = extensionOf(arguments.output); extension != ".glb" && extension != ".vrm")
        return checkNotAnInput(*scene, arguments.output).and_then([&]() -> Result<ExportReport> {
            return failIn(arguments.output, "export writes GLB, so the name must end in .glb");
        });
    Result<ExportReport> report = exportGlb(*scene, options, arguments.output);
    if (report) append(report->warnings, warnings);
    return report;
}

} // namespace

int runExport(const ExportArguments& arguments) {
    const Result<ExportReport> report = writeExport(arguments);
    if (!report) return reportError(report.error());
    if (arguments.json) {
        printJson({{"output", arguments.output},
                   {"clip_count", report->clipCount},
                   {"warnings", findingsJson(report->warnings)}});
    } else {
        reportWarnings(report->warnings);
        printLine("Wrote {} with {}.", arguments.output, counted(report->clipCount, "clip"));
    }
    return exitDone;
}

} // namespace rigscope
