#include "app/command_renderer.h"
#include "app/commands/commands.h"
#include "app/output.h"
#include "engine/core/memory.h"
#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/crowd/simd.h"
#include "engine/render/offscreen.h"
#include "engine/scene/crowd_scene.h"

namespace rigscope {
namespace {

constexpr double frameSeconds = 1.0 / 60;
constexpr std::size_t errorSamples = 48;

struct Measurements {
    std::vector<double> poseMs = {};
    std::vector<double> frameMs = {};
    CrowdCosts costs = {};
    std::string renderer = {};
};

/// The value that this share of them do not exceed.
double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

Result<Crowd> prepareCrowd(const BenchArguments& arguments, const Scene& scene, Findings& warnings) {
    const Character& character = *scene.character;
    if (arguments.draw && character.model->instances.empty())
        return failIn(character.model->file, "it has no mesh to draw");
    std::vector<int> clips;
    for (const std::optional<std::string>& name : {std::optional(arguments.clip), arguments.blend}) {
        if (!name) continue;
        const Result<int> clip = findClip(character, *name, warnings);
        if (!clip) return errorOf(clip);
        append(warnings, character.warningsFor(character.sourceOf(*clip)));
        clips.push_back(*clip);
    }

    Result<Crowd> crowd = makeCrowd(scene, clips, arguments.draw && !arguments.noLod);
    if (!crowd) return crowd;
    const CrowdRecipe recipe{.crossfadeShare = arguments.blend ? 1.F : 0.F,
                             .stance = toMatrix(scene.workspace.placement),
                             .posedOnGpu = arguments.draw == CrowdTechnique::gpuPoses};
    const std::size_t bytes = arguments.instances * crowd->bytesPerMember(recipe) * (arguments.draw ? 2 : 1);
    if (const std::optional<std::size_t> available = availableMemory(); available && bytes > *available)
        return fail("{} instances need {} MiB, and {} MiB are free", arguments.instances, bytes >> 20,
                    *available >> 20);
    const Result<> filled = crowd->populate(arguments.instances, recipe);
    if (!filled) return errorOf(filled);

    for (int clip = 0; clip < std::ssize(clips); ++clip)
        if (arguments.path == PosePath::fast && !crowd->poser().isBaked(clip))
            warnings.push_back({.id = "clip-not-baked",
                                .file = character.model->file,
                                .message = fmt::format("'{}' cannot be baked closely enough, so it plays through the "
                                                       "slower reference path.",
                                                       character.clipTitle(clips[clip])),
                                .fix = "Split it into shorter subclips.",
                                .clip = character.clips[clips[clip]].name()});
    return crowd;
}

Result<Measurements> measure(const BenchArguments& arguments, const Scene& scene, Crowd& crowd, const Workers& workers,
                             glm::ivec2 size) {
    Measurements measured;
    std::function<Result<>()> draw = [] { return Result<>(); };
    std::unique_ptr<OffscreenRenderer> renderer;
    if (arguments.draw) {
        Result<std::unique_ptr<OffscreenRenderer>> created = createCommandRenderer();
        if (!created) return errorOf(created);
        renderer = std::move(*created);
        measured.renderer = renderer->name();
        draw = [&,
                frame = composeCrowdFrame(scene, crowd, workers,
                                          {*arguments.draw, !arguments.noLod, true, !arguments.noImpostors}),
                camera = crowdCamera({}, crowd, static_cast<float>(size.x) / static_cast<float>(size.y))] {
            return renderer->drawAndWait(frame, camera, size, {.quality = Quality::low, .ground = false})
                .map([&](const CrowdCosts& costs) { measured.costs = costs; });
        };
    }

    // The frame before the first compiles the shaders and starts the threads. Time does not advance in it.
    for (int frame = -1; frame < arguments.frames; ++frame) {
        Stopwatch watch;
        crowd.update(frame < 0 ? 0 : frameSeconds, workers, arguments.path);
        const double poseMs = watch.lap();
        if (const Result<> drawn = draw(); !drawn) return errorOf(drawn);
        if (frame < 0) continue;
        measured.frameMs.push_back(poseMs + watch.lap());
        measured.poseMs.push_back(poseMs);
    }
    return measured;
}

void printReport(const Json& report) {
    const auto number = [&](const char* key) { return report[key].get<double>(); };
    printLine("{} for {}, on {}, by the {} path ({})", counted(report["instances"], "instance"),
              counted(report["frames"], "frame"), counted(report["threads"], "thread"),
              report["path"].get<std::string>(), report["simd"].get<std::string>());
    printLine("Pose:          {:.1f} ns", number("ns_per_pose"));
    printLine("Largest error: {:.2g} of the model's size", number("max_error"));
    printLine("Memory:        {} bytes an instance, {} of them its palette", number("bytes_per_instance"),
              number("palette_bytes"));
    printLine("Frame:         {:.3f} ms, and {:.3f} ms at the 99th percentile",
              report["frame_ms"]["median"].get<double>(), report["frame_ms"]["p99"].get<double>());
    if (report.contains("renderer"))
        printLine("Drawn:         {}, with {}, in {} by {}", counted(report["triangles"], "triangle"),
                  counted(report["impostors"], "impostor"), counted(report["draw_calls"], "draw call"),
                  report["renderer"].get<std::string>());
}

} // namespace

int runBench(const BenchArguments& arguments) {
    if (arguments.draw == CrowdTechnique::gpuPoses && arguments.path == PosePath::reference)
        return reportError({"--draw gpu plays baked clips, so it cannot have --path reference"});
    const Result<glm::ivec2> size = parseSize(arguments.size);
    if (!size) return reportError(size.error());
    const std::vector<Attachment> noMore;
    const Result<Scene> scene = arguments.scene.load(arguments.draw ? TextureLoad::all : TextureLoad::none, &noMore);
    if (!scene) return reportError(scene.error());
    Findings warnings = scene->importWarnings();
    Result<Crowd> crowd = prepareCrowd(arguments, *scene, warnings);
    if (!crowd) return reportError(crowd.error());
    const Workers workers(arguments.threads);
    const Result<Measurements> measured = measure(arguments, *scene, *crowd, workers, *size);
    if (!measured) return reportError(measured.error());

    const float error = crowd->measureError(errorSamples);
    if (!std::isfinite(error))
        return reportError({"its transforms multiply to an infinite number", scene->workspace.character});
    const char* path = arguments.path == PosePath::fast ? "fast" : "reference";
    Json report = {
        {"instances", arguments.instances},
        {"frames", arguments.frames},
        {"threads", workers.threads()},
        {"path", crowd->isPosedOnGpu() ? "gpu" : path},
        {"simd", simdTargets().front()},
        {"ns_per_pose", percentile(measured->poseMs, 0.5) * 1e6 / arguments.instances},
        {"max_error", error},
        {"bytes_per_instance", crowd->bytesPerMember()},
        {"palette_bytes", crowd->palettes().size_bytes() / crowd->size()},
        {"baked_bytes", crowd->poser().bakedBytes()},
        {"frame_ms", {{"median", percentile(measured->frameMs, 0.5)}, {"p99", percentile(measured->frameMs, 0.99)}}}};
    if (arguments.draw)
        report.update({{"draw_calls", measured->costs.drawCalls},
                       {"triangles", measured->costs.triangles},
                       {"drawn_instances", measured->costs.members},
                       {"impostors", measured->costs.impostors},
                       {"uploaded_bytes", measured->costs.uploadedBytes},
                       {"renderer", measured->renderer}});
    if (arguments.json) {
        report["warnings"] = findingsJson(warnings);
        printJson(report);
    } else {
        printReport(report);
        reportWarnings(warnings);
    }
    return exitDone;
}

} // namespace rigscope
