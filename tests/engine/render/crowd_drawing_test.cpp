#include "engine/render/offscreen.h"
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
