#include "engine/anim/clip_timing.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class SamplingTest : public QObject {
    Q_OBJECT

private slots:
    static void stepHoldsUntilTheNextKey() {
        const Curve curve{Interpolation::step, 3, {0, 0.1F, 1}, {1, 0, 0, 2, 0, 0, 3, 0, 0}};
        for (const auto& [time, x] : {std::pair(-1.0, 1.F), {0.099, 1}, {0.1, 2}, {0.999, 2}, {1, 3}, {5, 3}})
            QCOMPARE(sampleVector(curve, time).x, x);
    }

    static void linearRotationHasConstantSpeed() {
        // Normalized lerp would be 7 degrees off here.
        const Channel channel = turns(0, {0, 1}, {aboutZ(0), aboutZ(170)});
        CHECK_NEAR(sampleRotation(*channel.curve, 0.25), aboutZ(42.5F));
    }

    static void linearRotationTakesTheShorterArc() {
        CHECK_NEAR(sampleRotation(*turns(0, {0, 1}, {aboutZ(0), -aboutZ(90)}).curve, 0.5), aboutZ(45));
    }

    static void cubicTangentsAreScaledByTheKeysDistance() {
        // From 1 with slope 3 to 5 with slope -1 over two seconds: 1 + 3t + t^2/2 - t^3/2.
        const Curve curve{Interpolation::cubicSpline, 1, {1, 3}, {99, 1, 3, -1, 5, 99}};
        std::array<float, 1> value{};
        for (const double t : {0.0, 0.5, 1.0, 1.5, 2.0}) {
            sampleCurve(curve, 1 + t, value);
            CHECK_NEAR(value[0], 1 + (3 * t) + (t * t / 2) - (t * t * t / 2));
        }
    }

    static void oneBoneIsSampledLikeAll() {
        const Model arm = armPlan().build();
        CHECK_NEAR(must(sampleBone(arm.skeleton, arm.clips.at(0), 0.5, "elbow")).rotation, aboutZ(45));
        QCOMPARE(must(sampleBone(arm.skeleton, arm.clips.at(0), 0.5, "hand")), arm.skeleton.node(2).rest);
        QVERIFY(!sampleBone(arm.skeleton, arm.clips.at(0), 0.5, "wing"));
        QVERIFY(!sampleBone(arm.skeleton, nullptr, 0, 99));
    }

    static void badKeysAreRefused() {
        const Skeleton skeleton = armPlan().build().skeleton;
        const auto problem = [&](const Channel& channel) { return failure(Clip::create(skeleton, "Bad", {channel})); };
        CHECK_CONTAINS(problem(moves(1, {1, 0}, {{0, 0, 0}, {1, 0, 0}})),
                       "clip 'Bad', translation of 'elbow': its key times go backwards");
        CHECK_CONTAINS(problem(moves(1, {0, 1}, {{0, 0, 0}})), "need 6 numbers");
        CHECK_CONTAINS(problem(moves(1, {0}, {{NAN, 0, 0}})), "NaN");
        CHECK_CONTAINS(problem(moves(9, {0}, {{0, 0, 0}})), "out of range");
    }

    static void theFrameRateIsReadFromTheKeys() {
        const Skeleton skeleton = armPlan().build().skeleton;
        for (const double rate : {24.0, 25.0, 30.0, 60.0, 30 / 1.001, 77.0}) {
            std::vector<float> times(100);
            for (std::size_t frame = 0; frame < times.size(); ++frame)
                times[frame] = static_cast<float>(static_cast<double>(frame) / rate);
            CHECK_WITHIN(
                detectFrameRate(must(Clip::create(skeleton, "", {moves(0, times, std::vector(100, glm::vec3(0)))}))),
                rate, 1e-3);
        }
    }
};

const Suite samplingSuite = suiteOf<SamplingTest>("sampling");

} // namespace
} // namespace rigscope::test

#include "sampling_test.moc"
