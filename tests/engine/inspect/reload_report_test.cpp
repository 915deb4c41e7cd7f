#include "engine/inspect/reload_report.h"
#include "tests/support/fixtures.h"

#include <fmt/ranges.h>

namespace rigscope::test {
namespace {

std::string changesTo(const Model& after, const Model& before = bipedPlan().build()) {
    return fmt::format("{}", fmt::join(describeReload(before, after), "; "));
}

class ReloadReportTest : public QObject {
    Q_OBJECT

private slots:
    static void theSameFileHasNoChanges() { QCOMPARE(changesTo(bipedPlan().build()), ""); }

    static void bonesAreAddedRemovedAndReordered() {
        RigPlan plan = bipedPlan();
        plan.node("head").name = "skull";
        QCOMPARE(changesTo(plan.build()), "1 bone added ('skull'); 1 bone removed ('head')");

        plan = bipedPlan();
        plan.swapJoints("hand.l", "hand.r");
        CHECK_CONTAINS(changesTo(plan.build()), "2 bones reordered ('hand.r' and 'hand.l')");

        plan = bipedPlan();
        plan.node("head").parent = plan["hips"];
        plan.node("foot.l").rest.translation.y += 0.1F;
        CHECK_CONTAINS(changesTo(plan.build()), "1 bone re-parented ('head'); 1 bone moved at rest ('foot.l')");
    }

    static void aBoneInTheMiddleDoesNotReorderThoseAfterIt() {
        RigPlan plan = bipedPlan();
        plan.nodes.push_back({"tail", plan["hips"]});
        plan.joints.insert(plan.joints.begin() + 1, plan["tail"]);
        QCOMPARE(changesTo(plan.build()), "1 bone added ('tail'); 12 triangles instead of 11");
    }

    static void clipsAreAddedRemovedAndChanged() {
        RigPlan plan = armPlan();
        plan.clips[0].second = {turns(1, {0, 1}, {aboutZ(0), aboutZ(80)})};
        plan.clips[1].first = "Lift";
        QCOMPARE(changesTo(plan.build(), armPlan().build()),
                 "1 clip added ('Lift'); 1 clip removed ('Rise'); 1 clip changed ('Bend')");
    }

    static void aTextureChangesOrGetsLost() {
        Model before = armPlan().build();
        before.dependencies = {"skin.png"};
        before.images = {std::make_shared<Image>(Image{1, 1, {1, 2, 3, 255}})};
        Model after = before;
        after.images = {std::make_shared<Image>(Image{1, 1, {9, 2, 3, 255}})};
        QCOMPARE(changesTo(after, before), "textures changed");
        QVERIFY(!lostTexture(before, after));
        after.images = {nullptr};
        QVERIFY(lostTexture(before, after));
    }

    static void aFindingWithOtherNumbersIsNotNew() {
        const Finding seam{.id = "loop-seam", .message = "2 degrees", .clip = "Walk"};
        const Finding worse{.id = "loop-seam", .message = "3 degrees", .clip = "Walk"};
        const Finding other{.id = "loop-seam", .message = "2 degrees", .clip = "Run"};
        QVERIFY(newFindings({seam}, {worse, other}) == Findings{other});
    }
};

const Suite reloadReportSuite = suiteOf<ReloadReportTest>("reload_report");

} // namespace
} // namespace rigscope::test

#include "reload_report_test.moc"
