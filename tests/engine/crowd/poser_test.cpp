#include "tests/engine/crowd/crowd_fixtures.h"
#include "tests/support/allocations.h"

namespace rigscope::test {
namespace {

/// Clips with keys at odd times, of every interpolation, on every property.
Model unrulyModel(std::mt19937& random, int joints) {
    std::uniform_real_distribution<float> unit(-1, 1);
    RigPlan plan = randomPlan(random, joints);
    plan.nodes[0].morphs.resize(5);
    plan.clips.resize(4);
    for (std::size_t clip = 1; clip < plan.clips.size(); ++clip)
        for (int node = 0; node < joints; ++node)
            for (const Property property :
                 {Property::translation, Property::rotation, Property::scale, Property::weights}) {
                if (random() % 3 == 0 || (property == Property::weights && node > 0)) continue;
                const int width = std::array{3, 4, 3, 5}[static_cast<int>(property)];
                Curve curve{static_cast<Interpolation>(random() % 3), width};
                for (int key = 0; key < 4; ++key)
                    curve.times.push_back(static_cast<float>(key) * 0.5F + 0.2F * unit(random));
                for (int i = 0; i < 4 * curve.valuesPerKey() * width; ++i)
                    curve.values.push_back(property == Property::scale ? 1 + 0.1F * unit(random) : unit(random));
                plan.clips[clip].second.push_back({node, property, std::make_shared<Curve>(curve)});
            }
    Model model = plan.build();
    model.instances[0].node = 0;
    Primitive& mesh = model.meshes[0].primitives[0];
    for (int target = 0; target < 5; ++target)
        mesh.morphTargets.push_back(
            {std::vector(mesh.positions.size(), glm::vec3(0.1F * static_cast<float>(target), 0.2F, 0))});
    model.instances.push_back({joints - 1, 1});
    model.meshes.push_back({"rigid", {{.indices = {0, 1, 2}, .positions = {{0, 0, 0}, {0.3F, 0, 0}, {0, 0.3F, 0}}}}});
    return model;
}

/// Where the arm's hand is for one member.
glm::vec3 handOf(const Model& arm, CrowdMember member, double seconds = 0) {
    const PaletteLayout layout = must(CrowdModel::create(lookOf(arm), false)).layout;
    CrowdPoser poser = must(CrowdPoser::create(arm.skeleton, {arm.clips.begin(), arm.clips.end()}, layout));
    std::vector<glm::vec4> palette(layout.texels());
    poser.update({&member, 1}, seconds, palette);
    return glm::vec4(2, 0, 0, 1) * rowsOf(palette, 2);
}

class PoserTest : public QObject {
    Q_OBJECT

private slots:
    static void cleanup() { useSimdTarget(""); }

    static void staysWithinTheBoundOnRandomRigs_data() { addSimdTargetRows(); }

    static void staysWithinTheBoundOnRandomRigs() {
        QFETCH(const QString, target);
        useSimdTarget(target.toStdString());
        QCOMPARE(simdTargets().front(), target.toStdString());
        std::mt19937 random(11);
        for (const int joints : {1, 3, 9}) {
            const Model model = unrulyModel(random, joints);
            Crowd crowd = crowdOf(lookOf(model));
            for (int clip = 0; clip < 4; ++clip) QVERIFY(crowd.poser().isBaked(clip));
            must(crowd.populate(61, {.clips = 4, .speedSpread = 0.5F, .crossfadeShare = 0.5F}));
            for (const double step : {0.0, 0.37, -1.1}) {
                crowd.update(step, Workers(2));
                CHECK_WITHIN(worstVertexError(model, crowd), 0, 1e-3);
            }
        }
    }

    static void aTurnFollowsItsArc() {
        const Model arm = armPlan().build();
        const float angle = glm::radians(27.F);
        CHECK_WITHIN(handOf(arm, {.time = 0.1, .speed = 2}, 0.1), glm::vec3(1 + std::cos(angle), std::sin(angle), 0),
                     2e-3);
        CHECK_WITHIN(handOf(arm, {.time = 0.4, .speed = -1}, 3600.1),
                     glm::vec3(1 + std::cos(angle), std::sin(angle), 0), 2e-3);
    }

    static void stepsStaySteps() {
        RigPlan plan = armPlan();
        plan.clips = {{"Snap", {turns(1, {0, 0.1F, 1}, {aboutZ(0), aboutZ(90), aboutZ(90)}, Interpolation::step)}}};
        const Model arm = plan.build();
        CHECK_NEAR(handOf(arm, {.time = 0.099999}), glm::vec3(2, 0, 0));
        CHECK_NEAR(handOf(arm, {.time = 0.1}), glm::vec3(1, 1, 0));
    }

    static void aCrossfadeIsATrueSlerpEvenAtAHalfTurn() {
        for (const float degrees : {170.F, 179.9F, 180.1F}) {
            RigPlan plan = armPlan();
            plan.clips = {{"Straight", {}}, {"Folded", {turns(1, {0, 1}, {aboutZ(degrees), aboutZ(degrees)})}}};
            const float quarter = glm::radians(degrees > 180 ? degrees - 360 : degrees) / 4;
            CHECK_WITHIN(handOf(plan.build(), {.blendClip = 1, .blendWeight = 0.25F}),
                         glm::vec3(1 + std::cos(quarter), std::sin(quarter), 0), 2e-4);
        }
    }

    static void aFadeTurnsRoundAtItsEnds() {
        // The weight of "Rise", held a metre up, goes from 0.5 up to 1, down to 0 in the next second, and up again.
        CHECK_NEAR(handOf(armPlan().build(),
                          {.blendTime = 1, .blendClip = 1, .speed = 0, .blendWeight = 0.5F, .blendRate = 1}, 1.9),
                   glm::vec3(2, 0.4F, 0));
        CHECK_NEAR(handOf(armPlan().build(),
                          {.blendTime = 1, .blendClip = 1, .speed = 0, .blendWeight = 0.5F, .blendRate = 1}, 1.25),
                   glm::vec3(2, 0.25F, 0));
    }

    static void aClipThatCannotBeBakedFallsBackToTheReference() {
        std::mt19937 random(3);
        const Model model = unrulyModel(random, 5);
        Crowd crowd = crowdOf(lookOf(model), false, 20'000);
        QVERIFY(!crowd.poser().isBaked(3));
        must(crowd.populate(40, {.clips = 4, .crossfadeShare = 0.5F}));
        crowd.update(0.2, Workers());
        CHECK_WITHIN(worstVertexError(model, crowd), 0, 1e-3);
    }

    static void aClipTooWildForTheBoundFallsBackToTheReference() {
        RigPlan plan = armPlan();
        const Curve flung{
            Interpolation::cubicSpline, 3, {0, 1}, {0, 0, 0, 1, 0, 0, 0, 1e7F, 0, 0, 1e7F, 0, 1, 0, 0, 0, 0, 0}};
        plan.clips.push_back({"Flung", {{plan.joints[1], Property::translation, std::make_shared<Curve>(flung)}}});
        const Crowd crowd = crowdOf(lookOf(plan.build()));
        QVERIFY(crowd.poser().isBaked(0) && !crowd.poser().isBaked(2));
    }

    static void whatAClipHidesIsRightOnceAFadeShowsIt() {
        RigPlan plan = armPlan();
        const Curve nothing{Interpolation::linear, 3, {0}, {0, 0, 0}};
        const Curve eased{
            Interpolation::cubicSpline, 3, {0, 1}, {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0}};
        plan.clips = {{"Hidden",
                       {{plan.joints[0], Property::scale, std::make_shared<Curve>(nothing)},
                        {plan.joints[1], Property::translation, std::make_shared<Curve>(eased)}}},
                      {"Rest", {}}};
        // At 0.25 s the ease is at 5/32. Half of that, and half the size.
        CHECK_WITHIN(handOf(plan.build(), {.time = 0.25, .blendClip = 1, .blendWeight = 0.5F}),
                     glm::vec3((2 + 5.F / 64) / 2, 0, 0), 1e-3);
    }

    static void theMeasuredErrorIsTheTrueOne() {
        std::mt19937 random(4);
        const Model model = unrulyModel(random, 6);
        Crowd crowd = crowdOf(lookOf(model));
        must(crowd.populate(30, {.clips = 4}));
        crowd.update(0.1, Workers());
        const float truth = worstVertexError(model, crowd);
        QVERIFY(truth > 1e-5F);
        CHECK_WITHIN(crowd.measureError(30), truth, 1e-5);
    }

    static void aLargeCrowdOnThreadsEqualsASmallOne() {

        Crowd large = crowdOf(lookOf(bipedPlan().build()));
        Crowd small = crowdOf(lookOf(bipedPlan().build()));
        must(large.populate(4003, {.crossfadeShare = 1}));
        must(small.populate(999, {.crossfadeShare = 1}));
        large.update(0.3, Workers(2));
        small.update(0.3, Workers(1));
        QVERIFY(std::ranges::equal(small.palettes(), large.palettes().first(small.palettes().size())));
        CHECK_WITHIN(
            vertexError(bipedPlan().build(), large.model().layout, large.members().back(), large.paletteOf(4002)), 0,
            1e-3);
        QVERIFY(large.bytesPerMember() - large.paletteOf(0).size_bytes() < 256);
    }

    static void aFrameAllocatesNothing() {
        Crowd crowd = crowdOf(lookOf(armPlan().build()));
        must(crowd.populate(500, {.clips = 2, .crossfadeShare = 0.5F}));
        for (const int threads : {1, 2}) {
            const Workers workers(threads);
            crowd.update(0, workers);
            const auto frames = [&] {
                for (const PosePath path : {PosePath::fast, PosePath::reference, PosePath::fast})
                    crowd.update(0.1, workers, path);
            };
            QCOMPARE(allocationsIn(std::cref(frames)), 0);
        }
    }

    static void whatDoesNotFitIsRefused() {
        const Model arm = armPlan().build();
        const PaletteLayout layout = must(CrowdModel::create(lookOf(arm), false)).layout;
        CHECK_CONTAINS(failure(CrowdPoser::create(arm.skeleton, {bipedPlan().build().clips[0]}, layout)),
                       "another skeleton");

        CrowdPoser poser = must(CrowdPoser::create(arm.skeleton, {arm.clips[0]}, layout));
        std::vector<CrowdMember> members(2);
        std::vector<glm::vec4> palettes(2 * layout.texels());
        QVERIFY(!poser.update(members, 0.1, std::span(palettes).subspan(1)));
        QCOMPARE(members[0].time, 0.0);
        members[1].clip = 7;
        QVERIFY(!poser.update(members, 0.5, palettes));
        CHECK_NEAR(glm::vec4(2, 0, 0, 1) * rowsOf(palettes, 5), glm::vec3(2, 0, 0));
    }
};

const Suite poserSuite = suiteOf<PoserTest>("poser");

} // namespace
} // namespace rigscope::test

#include "poser_test.moc"
