#include "tests/engine/rig/retarget_fixtures.h"

namespace rigscope::test::people {
namespace {

class RetargetOptionsTest : public QObject {
    Q_OBJECT

private slots:
    static void plantedFeetStayPutOnTheFloor() {
        const Person longShins{.thigh = 0.15F, .shin = 0.55F};
        const Trial planted(Person().model(walk), longShins.model());
        for (int frame = 31; frame <= 48; ++frame) {
            const glm::vec3 ankle = planted.at("LeftFoot", frame / 30.0);
            CHECK_WITHIN(ankle, planted.at("LeftFoot", 1), 4e-3);
            CHECK_WITHIN(ankle.y, ankleHeight, 4e-3);
        }
        QVERIFY(planted.quality().slide < 0.005F && planted.quality().ground < 0.002F);

        const Trial loose(Person().model(walk), longShins.model(), {.options = {.plantFeet = false}});
        const double slide = gap(loose.at("LeftFoot", 1), loose.at("LeftFoot", 1.6));
        QVERIFY(slide > 0.01);
        QVERIFY(loose.quality().legDegrees < 0.1F && loose.quality().slide > 0.01F);
    }

    static void kneesDoNotPopAndLoopsStayClosed() {
        const Trial same(Person().model(walk), Person{.arm = 0.2F}.model());
        const Trial trial(Person().model(walk), Person{.thigh = 0.15F, .shin = 0.55F}.model());
        const auto sharpestJerk = [](const Trial& of) {
            const auto knee = [&](int frame) {
                return degreesBetween(of.rotation("LeftUpLeg", frame / 30.0), of.rotation("LeftLeg", frame / 30.0));
            };
            float sharpest = 0;
            for (int frame = 1; frame < 60; ++frame)
                sharpest = std::max(sharpest, std::abs(knee(frame - 1) - 2 * knee(frame) + knee(frame + 1)));
            return sharpest;
        };
        QVERIFY(sharpestJerk(trial) < 1.5F * sharpestJerk(same));
        for (const char* bone : {"LeftUpLeg", "LeftLeg", "RightUpLeg", "RightLeg"})
            CHECK_WITHIN(trial.rotation(bone, 0), trial.rotation(bone, 2), 1e-3);
    }

    static void aJumpLeavesTheFloor() {
        const Motion jump = [](const Person&, float time) {
            return Posture{.hips = {0, std::max(0.4F - 4.9F * (time - 1) * (time - 1), 0.F), 0}};
        };
        const Trial trial(Person().model(jump), Person{.thigh = 0.225F, .shin = 0.21F}.model());
        CHECK_WITHIN(trial.at("LeftFoot", 1).y, ankleHeight + 0.2, 2e-3);
        CHECK_WITHIN(trial.at("LeftFoot", 2).y, ankleHeight, 2e-3);
    }

    static void aCapturedFloorThatDriftsIsLevelled() {
        const Motion rising = [](const Person& person, float time) {
            Posture posture = walk(person, time);
            posture.hips.y += 0.02F * time;
            return posture;
        };
        // As in a BVH file, the zero pose has its hips at the origin.
        const Person captured{.hasMesh = false, .rest = {.hips = {0, -0.95F, 0}}};
        const Trial trial(captured.model(rising, 5.8F), Person{.thigh = 0.3F}.model());
        for (const double time : {0.3, 5.3}) CHECK_WITHIN(trial.at("LeftFoot", time).y, ankleHeight, 5e-3);
    }

    static void theSameBuildKeepsEvenTheFlaws() {
        const Motion sunk = [](const Person& person, float time) {
            Posture posture = walk(person, time);
            posture.hips.y -= 0.03F;
            return posture;
        };
        const RetargetSetup byRoles{.source = {.reference = ReferenceKind::bind}};
        CHECK_WITHIN(Trial(Person().model(sunk), Person().model(), byRoles).at("LeftFoot").y, ankleHeight - 0.03, 1e-4);
        CHECK_WITHIN(Trial(Person().model(sunk), Person{.thigh = 0.4F}.model()).at("LeftFoot").y, ankleHeight, 2e-3);
    }

    static void rotationsOnlyKeysNoTranslation() {
        const Motion swaying = [](const Person& person, float time) {
            Posture posture = walk(person, time);
            posture.rotations["Hips"] = rotatedBy(20 * time, 0, 0);
            return posture;
        };
        const Trial trial(Person().model(swaying), Person{.thigh = 0.3F, .pelvis = 0.07F}.model(),
                          {.options = {.rotationsOnly = true}});
        QCOMPARE(std::ranges::count(trial.clip.channels(), Property::translation, &Channel::property), 0);
        QVERIFY(trial.quality().legDegrees < 0.1F);
    }

    static void handsThatMeetStayTogether() {
        // Each wrist is 0.28 * sin(35 degrees) nearer to the middle than its shoulder, so they are 4 cm apart.
        const Posture clap{{{"LeftArm", rotatedBy(0, -90, 0)},
                            {"LeftForeArm", rotatedBy(0, -35, 0)},
                            {"LeftHand", rotatedBy(0, 35, 0)},
                            {"RightArm", rotatedBy(0, 90, 0)},
                            {"RightForeArm", rotatedBy(0, 35, 0)},
                            {"RightHand", rotatedBy(0, -35, 0)}}};
        const auto gapWith = [&](const Posture& posture, bool handsTogether) {
            const Trial trial(Person().model(holding(posture)), Person{.shoulder = 0.3F}.model(),
                              {.options = {.handsTogether = handsTogether}});
            return gap(trial.at("LeftHand"), trial.at("RightHand"));
        };
        CHECK_WITHIN(gapWith(clap, false), 0.279, 2e-3);
        CHECK_WITHIN(gapWith(clap, true), 0.039, 5e-3);
        CHECK_WITHIN(gapWith({}, true), 1.72, 1e-4);
    }

    static void armsClearABulkyBody() {
        const Model hanging = Person().model(holding(armsLowered(90)));
        const Person barrel{.girth = 0.28F};
        const Trial through(hanging, barrel.model(), {.source = {.reference = ReferenceKind::bind}});
        CHECK_WITHIN(through.at("LeftForeArm").x, 0.18, 1e-3);
        QVERIFY(through.quality().armsInBody > 0.05F);
        const Trial clear(hanging, barrel.model(), {.options = {.armsClear = true}});
        CHECK_WITHIN(clear.at("LeftForeArm").x, 0.3, 0.02);
        QVERIFY(clear.quality().armsInBody < 0.005F);
        const Trial slim(hanging, Person().model(), {.options = {.armsClear = true}});
        CHECK_WITHIN(slim.at("LeftForeArm").x, 0.18, 1e-3);
    }

    static void aVertexWithoutWeightsMayNameAnyJoint() {
        Model barrel = Person{.girth = 0.28F}.model();
        barrel.meshes[0].primitives[0].influences.back() = {60'000, 0};
        const Trial trial(Person().model(holding(armsLowered(90))), barrel, {.options = {.armsClear = true}});
        CHECK_WITHIN(trial.at("LeftForeArm").x, 0.3, 0.02);
    }

    static void longArmsStayAboveTheFloor() {
        const Trial trial(Person().model(holding(armsLowered(90))),
                          Person{.thigh = 0.2F, .shin = 0.2F, .arm = 0.5F}.model());
        QVERIFY(trial.at("LeftHandIndex2").y > -0.02F);
    }
};

const Suite retargetOptionsSuite = suiteOf<RetargetOptionsTest>("retarget_options");

} // namespace
} // namespace rigscope::test::people

#include "retarget_options_test.moc"
