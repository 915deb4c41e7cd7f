#include "engine/capture/crowd_advice.h"
#include "engine/scene/crowd_scene.h"
#include "resources/sample/sample.h"
#include "tests/engine/crowd/crowd_fixtures.h"

namespace rigscope::test {
namespace {

constexpr glm::ivec2 crowdPicture(240, 160);

/// The share of pixels that differ visibly.
double shareDiffering(const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.rgba.size(); i += 4)
        count += std::abs(a.rgba[i] - b.rgba[i]) + std::abs(a.rgba[i + 1] - b.rgba[i + 1]) +
                             std::abs(a.rgba[i + 2] - b.rgba[i + 2]) >
                         30
                     ? 1
                     : 0;
    return static_cast<double>(count) / (a.width * a.height);
}

/// The mean difference, in 8-bit steps, between the colours of blocks of 8 by 8 pixels.
double blurredDifference(const Image& a, const Image& b) {
    std::vector<double> blocks(a.rgba.size() / 64);
    for (int i = 0; i < a.width * a.height * 4; ++i)
        blocks[(i / 4 / a.width / 8 * (a.width / 8) + i / 4 % a.width / 8) * 4 + i % 4] += a.rgba[i] - b.rgba[i];
    double sum = 0;
    for (const double block : blocks) sum += std::abs(block);
    return sum / (3.0 * a.width * a.height);
}

struct CrowdShoot {
    CrowdShoot(const Model& model, std::size_t count, const CrowdRecipe& recipe = {.clips = 3, .crossfadeShare = 0.3F})
        : scene(sceneOf(model)), crowd(crowdOf(lookOf(model), true)) {
        must(crowd.populate(count, recipe));
        crowd.update(0, workers);
        camera = crowdCamera({}, crowd, 1.5F);
    }

    [[nodiscard]] Image image(const CrowdDrawing& drawing) const {
        return must(renderer->draw(composeCrowdFrame(scene, crowd, workers, drawing), camera, crowdPicture, options));
    }

    [[nodiscard]] Result<CrowdCosts> costs(const CrowdDrawing& drawing) const {
        return renderer->drawAndWait(composeCrowdFrame(scene, crowd, workers, drawing), camera, crowdPicture, options);
    }

    [[nodiscard]] Image empty() const { return must(renderer->draw({}, camera, crowdPicture, options)); }

    Scene scene;
    Crowd crowd;
    Workers workers{2};
    Camera camera;
    DrawOptions options{.quality = Quality::low, .ground = false};
    std::unique_ptr<OffscreenRenderer> renderer = must(OffscreenRenderer::create());
};

/// An arm with a sheet on its hand that a morph target widens, and a mirrored copy of that on its shoulder.
Model morphingArm() {
    RigPlan plan = armPlan();
    plan.nodes[2].morphs = {{"unused"}, {"wide"}};
    plan.nodes.push_back({"mirror", 0, {.scale = {-1, 1, 1}}, {{"unused"}, {"wide", 0.5F}}});
    plan.clips = {{"Bend", {plan.clips[0].second[0], morphs(2, {0, 1}, {0, 0.5F, 0, 1})}}};
    Model model = plan.build();
    model.materials = {{.baseColor = {1, 0.4F, 0.1F, 1}, .metallic = 0}};
    model.meshes.push_back({"Sheet",
                            {{.indices = {0, 1, 2},
                              .positions = {{0, 0, 0}, {0.5F, 0, 0}, {0, 1, 0}},
                              .morphTargets = {{}, {{{0, 0, 0}, {1, 0, 0}, {0, 0, 0}}}},
                              .material = 0}}});
    model.instances.push_back({2, 1});
    model.instances.push_back({static_cast<int>(plan.nodes.size()) - 1, 1});
    return model;
}

class CrowdDrawingTest : public QObject {
    Q_OBJECT

private slots:
    static void allTechniquesGiveTheSamePicture() {
        for (const Model& model : {sample::mannequin(), morphingArm()}) {
            const CrowdShoot shoot(model, 12);
            const Image instanced = shoot.image({});
            QVERIFY(shareDiffering(instanced, shoot.empty()) > 0.02);
            QVERIFY(shoot.image({CrowdTechnique::singleDraws}) == instanced);
            CHECK_WITHIN(shareDiffering(shoot.image({CrowdTechnique::cpuSkinning}), instanced), 0, 2e-4);
        }
    }

    static void posesOnTheGpuGiveTheSamePictureFromLessUpload() {
        for (const Model& model : {sample::mannequin(), morphingArm()}) {
            CrowdShoot onProcessor(model, 12, {.clips = 3, .crossfadeShare = 0.5F});
            CrowdShoot onGpu(model, 12, {.clips = 3, .crossfadeShare = 0.5F, .posedOnGpu = true});
            QVERIFY(onGpu.crowd.palettes().empty());
            onGpu.camera = onProcessor.camera;
            const CrowdDrawing drawing{CrowdTechnique::gpuPoses, false};
            for (const double seconds : {0.3, 1.9}) {
                const Image before = onGpu.image(drawing);
                for (CrowdShoot* shoot : {&onProcessor, &onGpu}) shoot->crowd.update(seconds, shoot->workers);
                QVERIFY(shareDiffering(onGpu.image(drawing), before) > 0.003);
                CHECK_WITHIN(shareDiffering(onGpu.image(drawing), onProcessor.image({.detailLevels = false})), 0, 3e-4);
            }
            QCOMPARE(must(onGpu.costs(drawing)).uploadedBytes, 12U * 80);
            onGpu.camera.distance /= 3;
            QVERIFY(onGpu.image(drawing) == onGpu.image({CrowdTechnique::gpuPoses, false, false}));
            CHECK_CONTAINS(failure(onGpu.costs({CrowdTechnique::cpuSkinning})), "posed on the GPU");
        }
    }

    static void impostorsKeepTheCrowdsColoursAndMove() {
        for (const Quality quality : {Quality::low, Quality::high}) {
            CrowdShoot shoot(sample::mannequin(), 900);
            shoot.options = {.quality = quality, .ground = false, .look = {.backdrop = Backdrop::white}};
            const CrowdCosts costs = must(shoot.costs({}));
            QVERIFY(costs.members == 900 && costs.impostors > 800);
            QCOMPARE(must(shoot.costs({.impostors = false})).impostors, 0U);
            const Image sprites = shoot.image({});
            const Image meshes = shoot.image({.detailLevels = false});
            CHECK_WITHIN(blurredDifference(sprites, meshes), 0, blurredDifference(shoot.empty(), meshes) / 3);
            QVERIFY(blurredDifference(sprites, meshes) < blurredDifference(shoot.image({.impostors = false}), meshes));
            shoot.crowd.update(0.4, shoot.workers);
            QVERIFY(shareDiffering(shoot.image({}), sprites) > 0.002);
        }
    }

    static void theAdviceTimesEachTechnique() {
        Scene scene = sceneOf(sample::mannequin());
        scene.workspace.crowd.count = 200;
        const CrowdAdvice advice =
            must(adviseOnCrowd(scene, std::array{0}, *must(OffscreenRenderer::create()), {120, 80}));
        QCOMPARE(advice.ladder.size(), 6U);
        const auto costsOf = [&](int rung) { return advice.ladder[rung].costs; };
        QVERIFY(costsOf(0).skinningMs > 0 && costsOf(1).skinningMs == 0);
        QVERIFY(costsOf(1).drawCalls >= costsOf(1).members && costsOf(2).drawCalls < costsOf(2).members);
        QVERIFY(costsOf(3).triangles / costsOf(3).members < costsOf(2).triangles / costsOf(2).members);
        QVERIFY(costsOf(3).impostors == 0 && costsOf(4).impostors > 0);
        QCOMPARE(advice.ladder[5].title, "Poses on the GPU");
    }

    static void theAdviceNamesTheLargestCost() {
        const CrowdModel model = must(CrowdModel::create(lookOf(armPlan().build())));
        const auto verdict = [&](double posesMs, const CrowdCosts& costs, double instancedMs = 10) {
            CrowdAdvice advice{{.posesMs = posesMs, .costs = costs}, {{}, {.frameMs = 10}, {.frameMs = instancedMs}}};
            findCrowdLimit(model, {.drawing = {CrowdTechnique::singleDraws}}, advice);
            return advice.limit + ": " + advice.reason;
        };
        const CrowdCosts drawing{.members = 10, .drawCalls = 20, .triangles = 5000, .uploadMs = 1, .drawMs = 3};
        CHECK_CONTAINS(verdict(6, drawing), "bones: Posing takes 60% of the frame, for 3 bones");
        CHECK_CONTAINS(verdict(0, drawing), "vertices: Drawing takes 75% of the frame, at 500 triangles");
        CHECK_CONTAINS(verdict(0, drawing, 2), "draws: Drawing takes 75% of the frame, in 2 calls");
        CHECK_CONTAINS(verdict(1, {.members = 10, .uploadedBytes = 640, .uploadMs = 4}),
                       "upload: Culling and uploading takes 80% of the frame, at 64 bytes");
        CHECK_CONTAINS(verdict(0, {.members = 10, .triangles = 20, .drawMs = 1}), "pixels:");
    }

    static void aMemberLooksLikeTheCharacterAlone() {
        for (const Model& model : {sample::mannequin(), morphingArm()}) {
            const CrowdShoot shoot(model, 1, {});
            Pose pose;
            evaluatePose(model.skeleton, &model.clips[0], shoot.crowd.members()[0].time, pose);
            const Image alone =
                must(shoot.renderer->draw(composeFrame(shoot.scene, pose), shoot.camera, crowdPicture, shoot.options));
            QVERIFY(shareDiffering(alone, shoot.empty()) > 0.02);
            CHECK_WITHIN(shareDiffering(shoot.image({.detailLevels = false}), alone), 0, 1e-3);
        }
    }

    static void palettesAreChunkedByTheLimit() {
        CrowdShoot shoot(armPlan().build(), 50);
        const Image unchunked = shoot.image({});
        QCOMPARE(must(shoot.costs({.detailLevels = false})).drawCalls, 1U);
        QCOMPARE(must(shoot.costs({CrowdTechnique::singleDraws, false})).drawCalls, 50U);

        // A record has 4 texels and 3 for each of the 3 joints, so 7 fit into 100.
        shoot.options.mostTexels = 100;
        QCOMPARE(must(shoot.costs({.detailLevels = false})).drawCalls, 8U);
        QCOMPARE(must(shoot.costs({.detailLevels = false})).triangles, 150U);
        QVERIFY(shoot.image({}) == unchunked);
        shoot.options.mostTexels = 12;
        CHECK_CONTAINS(failure(shoot.costs({})), "needs 13 texels");
    }

    static void aPaletteShorterThanTheSkinIsAnError() {
        const CrowdShoot shoot(armPlan().build(), 1);
        CrowdModel biped = must(CrowdModel::create(lookOf(bipedPlan().build())));
        const Model arm = armPlan().build();
        Crowd mismatched(std::move(biped),
                         must(CrowdPoser::create(arm.skeleton, {arm.clips[0]}, shoot.crowd.model().layout)));
        CHECK_CONTAINS(failure(mismatched.populate(1, {})), "palette");
    }

    static void cullingAndDetailLevelsSaveWorkAndKeepThePicture() {
        CrowdShoot shoot(sample::mannequin(), 100);
        // On slate, the dark parts would count as background.
        shoot.options.look.backdrop = Backdrop::white;
        QCOMPARE(must(shoot.costs({})).members, 100U);
        QVERIFY(must(shoot.costs({})).triangles * 10 < must(shoot.costs({.detailLevels = false})).triangles);
        const double covered = shareDiffering(shoot.image({.detailLevels = false}), shoot.empty());
        CHECK_WITHIN(shareDiffering(shoot.image({}), shoot.empty()), covered, covered * 0.3);

        shoot.camera.distance /= 4;
        const CrowdCosts close = must(shoot.costs({}));
        QVERIFY(close.members < 60 && must(close.gpuMs) > 0);
        QVERIFY(shoot.image({}) == shoot.image({.culling = false}));
    }
};

const Suite crowdDrawingSuite = suiteOf<CrowdDrawingTest>("crowd_drawing");

} // namespace
} // namespace rigscope::test

#include "crowd_drawing_test.moc"
