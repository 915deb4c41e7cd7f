#include "engine/anim/player.h"
#include "engine/scene/clip_events.h"
#include "engine/scene/export.h"
#include "engine/scene/scene_check.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class CutTest : public QObject {
    Q_OBJECT

private slots:
    static void aCutKeepsTheShapeOfEveryInterpolation() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            std::uniform_real_distribution<float> unit(0, 1);
            RigPlan plan = armPlan();
            plan.clips = {{"Take", {}}};
            for (const Property property : {Property::translation, Property::rotation}) {
                Curve curve{
                    static_cast<Interpolation>(seed % 3), property == Property::rotation ? 4 : 3, {0.25F, 1, 1.5F, 3}};
                curve.values.resize(std::size_t{4} * curve.width * curve.valuesPerKey());
                std::ranges::generate(curve.values, [&] { return 0.5F + unit(random); });
                plan.clips[0].second.push_back({1, property, std::make_shared<Curve>(curve)});
            }
            const Model model = plan.build();
            const Cut cut{seed % 2 == 0 ? 1 : unit(random), 2 + unit(random), 0.5 + unit(random)};
            const Clip part = must(cutClip(model.skeleton, model.clips[0], "Part", cut));
            CHECK_NEAR(part.duration(), (cut.end - cut.start) / cut.speed);
            for (int sample = 0; sample <= 20; ++sample) {
                const double time = part.duration() * sample / 20;
                CHECK_WITHIN(positionOf(model.skeleton, &part, time, "hand"),
                             positionOf(model.skeleton, model.clips.at(0), cut.start + (time * cut.speed), "hand"),
                             1e-4);
            }
        }
    }

    static void badRangesAreExplained() {
        const Model arm = armPlan().build();
        const auto problem = [&](const Cut& cut) { return failure(cutClip(arm.skeleton, arm.clips[1], "Part", cut)); };
        CHECK_CONTAINS(problem({1, 1}), "empty or inverted");
        CHECK_CONTAINS(problem({1.5, 1}), "empty or inverted");
        CHECK_CONTAINS(problem({1, 3}), "outside 'Rise'");
        CHECK_CONTAINS(problem({0, 1, 0}), "speed");
    }

    static void aSequenceIsAClipEverywhere() {
        const Folder folder;
        const Scene plain = sceneOf(must(loadModel(save(folder, armPlan().build()))));
        Workspace workspace = plain.workspace;
        const ClipRef rise = plain.character->refOf(1);
        workspace.sequences = {{"Top", rise, 24, 48, 24, 2, Wrap::once}, {"Broken", rise, 9, 3}};
        workspace.events = {{"before", rise, 0.5F}, {"within", rise, 1.5F}};
        const Scene scene = plain.with(workspace);
        CHECK_CONTAINS(withId(checkScene(scene, EngineProfiles()), "bad-sequence").at(0).message, "'Broken'");
        QCOMPARE(QJsonDocument::fromJson(formatEvents(scene).c_str())["events"][2],
                 QJsonObject({{"clip", "Top"}, {"name", "within"}, {"time", 0.25}, {"frame", 8}}));

        must(exportGlb(scene, {}, folder / "out.glb"));
        const Model exported = must(loadModel(folder / "out.glb"));
        CHECK_NEAR(positionOf(exported.skeleton, exported.clips.at(2), 0.25, "shoulder"), glm::vec3(0, 1.5F, 0));
        Player player;
        QVERIFY(player.play(exported.clips, "Top"));
        player.advance(0.6);
        QVERIFY(player.isFinished());
    }
};

const Suite cutSuite = suiteOf<CutTest>("cut");

} // namespace
} // namespace rigscope::test

#include "cut_test.moc"
