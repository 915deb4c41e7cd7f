#include "engine/capture/crowd_advice.h"

#include "engine/core/stopwatch.h"
#include "engine/scene/crowd_scene.h"

namespace rigscope {
namespace {

constexpr auto rungs = std::to_array<std::pair<const char*, CrowdDrawing>>({
    {"CPU skinning", {CrowdTechnique::cpuSkinning, false}},
    {"GPU skinning", {CrowdTechnique::singleDraws, false}},
    {"Instancing", {CrowdTechnique::instancing, false}},
    {"Levels of detail", {CrowdTechnique::instancing, true, true, false}},
    {"Impostors", {CrowdTechnique::instancing}},
    {"Poses on the GPU", {CrowdTechnique::gpuPoses}},
});

class CrowdTimer {
public:
    CrowdTimer(const Scene& scene, Crowd crowd, OffscreenRenderer& renderer, glm::ivec2 size)
        : scene_(scene), crowd_(std::move(crowd)), renderer_(renderer), size_(size) {}

    /// The camera that has the whole crowd in view stays for the trials with fewer, so that they are as small.
    Result<> aimCamera() {
        CrowdRecipe recipe = crowdRecipe(scene_.workspace);
        recipe.posedOnGpu = true;
        return crowd_.populate(setup_.count, recipe).map([&] {
            camera_ = crowdCamera({}, crowd_, static_cast<float>(size_.x) / static_cast<float>(size_.y));
        });
    }

    Result<CrowdTrial> time(const char* title, const CrowdDrawing& drawing, PosePath path,
                            const std::stop_token& stop) {
        constexpr double longEnoughMs = 60;
        constexpr int mostWithPalettes = 1 << 17;
        CrowdRecipe recipe = crowdRecipe(scene_.workspace);
        recipe.posedOnGpu = drawing.technique == CrowdTechnique::gpuPoses;
        const int most = std::min(setup_.count, recipe.posedOnGpu ? setup_.count : mostWithPalettes);
        for (int count = std::min(most, 8);; count = std::min(4 * count, most)) {
            if (stop.stop_requested()) return cancelled();
            Result<CrowdTrial> trial =
                crowd_.populate(count, recipe).and_then([&] { return medianFrame(drawing, path); });
            if (!trial) return trial;
            if (count < most && trial->frameMs < longEnoughMs) continue;
            trial->title = title;
            trial->isScaled = count < setup_.count;
            trial->frameMs *= static_cast<double>(setup_.count) / count;
            return trial;
        }
    }

private:
    /// Of five, after one that compiles the shaders.
    Result<CrowdTrial> medianFrame(const CrowdDrawing& drawing, PosePath path) {
        std::vector<CrowdTrial> frames(6);
        for (CrowdTrial& frame : frames) {
            Stopwatch watch;
            crowd_.update(1.0 / 60, workers_, path);
            frame.posesMs = watch.lap();
            const Result<CrowdCosts> costs =
                renderer_.drawAndWait(composeCrowdFrame(scene_, crowd_, workers_, drawing), camera_, size_,
                                      {.quality = Quality::low, .ground = false});
            if (!costs) return errorOf(costs);
            frame.costs = *costs;
            frame.frameMs = frame.posesMs + watch.lap();
            frame.costs.drawMs = frame.frameMs - frame.posesMs - costs->uploadMs - costs->skinningMs;
        }
        std::ranges::sort(frames.begin() + 1, frames.end(), {}, &CrowdTrial::frameMs);
        return frames[3];
    }

    const Scene& scene_;
    const CrowdSetup& setup_ = scene_.workspace.crowd;
    Crowd crowd_;
    OffscreenRenderer& renderer_;
    glm::ivec2 size_;
    Workers workers_{std::max(setup_.threads, 1)};
    Camera camera_;
};

} // namespace

void findCrowdLimit(const CrowdModel& model, const CrowdSetup& setup, CrowdAdvice& advice) {
    const CrowdCosts& costs = advice.asSetUp.costs;
    const double drawingMs = costs.drawMs + costs.skinningMs;
    const double largestMs = std::max({advice.asSetUp.posesMs, costs.uploadMs, drawingMs});
    const double percent = 100 * largestMs / std::max(advice.asSetUp.posesMs + costs.uploadMs + drawingMs, 1e-9);
    const std::size_t members = std::max<std::size_t>(costs.members, 1);
    const auto conclude = [&](const char* limit, const char* stage, const std::string& more) {
        advice.limit = limit;
        advice.reason = fmt::format("{} takes {:.0f}% of the frame{}", stage, percent, more);
    };
    const bool drawsEach = setup.drawing.technique == CrowdTechnique::singleDraws;
    if (largestMs == advice.asSetUp.posesMs)
        conclude("bones", "Posing",
                 fmt::format(
                     ", for {} bones each. Remove fingers and helpers from distant figures, or pose them on the GPU.",
                     model.layout.entries.size()));
    else if (largestMs == costs.uploadMs)
        conclude("upload", "Culling and uploading",
                 fmt::format(", at {} bytes each. Poses on the GPU and impostors send a small part of a palette.",
                             costs.uploadedBytes / members));
    else if (drawsEach && advice.ladder.at(2).frameMs * 1.5 < advice.ladder.at(1).frameMs)
        conclude(
            "draws", "Drawing",
            fmt::format(", in {} calls each. Draw them instanced, or merge materials.", costs.drawCalls / members));
    else if (costs.triangles < 4 * members)
        conclude("pixels", "Drawing",
                 ", though nearly all are impostors. Only fewer figures or a smaller picture will help.");
    else
        conclude("vertices", costs.skinningMs > 0 ? "Skinning and drawing" : "Drawing",
                 fmt::format(", at {} triangles each. {}", costs.triangles / members,
                             setup.drawing.detailLevels ? "A lighter mesh, or coarser levels sooner, will help."
                                                        : "Levels of detail will help most."));
}

Result<CrowdAdvice> adviseOnCrowd(const Scene& scene, std::span<const int> clips, OffscreenRenderer& renderer,
                                  glm::ivec2 size, const Progress& progress) {
    Result<Crowd> crowd = makeCrowd(scene, clips, true, progress);
    if (!crowd) return errorOf(crowd);
    const CrowdModel model = crowd->model();
    CrowdTimer timer(scene, std::move(*crowd), renderer, size);
    const CrowdSetup& setup = scene.workspace.crowd;
    const Result<CrowdTrial> asSetUp = timer.aimCamera().and_then([&] {
        return timer.time("As set up", setup.drawing, setup.fastPoses ? PosePath::fast : PosePath::reference,
                          progress.stop);
    });
    if (!asSetUp) return errorOf(asSetUp);
    CrowdAdvice advice{*asSetUp};
    for (const auto& [title, drawing] : rungs) {
        if (!progress.proceed(static_cast<float>(advice.ladder.size() + 1) / (rungs.size() + 1))) return cancelled();
        const Result<CrowdTrial> trial = timer.time(title, drawing, PosePath::fast, progress.stop);
        if (!trial) return errorOf(trial);
        advice.ladder.push_back(*trial);
    }
    findCrowdLimit(model, setup, advice);
    return advice;
}

} // namespace rigscope
