#include "engine/inspect/diff.h"
#include "engine/inspect/remap_table.h"
#include "tests/support/fixtures.h"

#include <fmt/ranges.h>

namespace rigscope::test {
namespace {

RigPlan mirroredBiped() {
    RigPlan plan = bipedPlan();
    for (const std::string part : {"upperarm", "hand", "thigh", "foot"}) plan.swapJoints(part + ".l", part + ".r");
    return plan;
}

template <typename Change>
RigDiff diffAfter(Change change, const DiffOptions& options = {}) {
    RigPlan other = bipedPlan();
    change(other);
    return diffRigs(bipedPlan().build("character.glb"), other.build("other.glb"), options);
}

/// Such as "joint-order warning, up-axis error".
std::string summaryOf(const RigDiff& diff) {
    std::vector<std::string> parts;
    for (const Finding& finding : diff.findings)
        parts.push_back(fmt::format("{} {}", finding.id, toString(finding.severity)));
    return fmt::format("{}", fmt::join(parts, ", "));
}

class DiffTest : public QObject {
    Q_OBJECT

private slots:
    static void equalRigsAgree() {
        const RigDiff diff = diffAfter([](RigPlan&) {});
        QVERIFY(diff.order == JointOrder::same && diff.okByIndex && diff.okByName && diff.okByPath &&
                diff.findings.empty() && diff.clipChanges.empty());
    }

    static void aRestPoseInTheOffsetsAndAnotherPerformersUnitAreNamed() {
        QCOMPARE(summaryOf(diffAfter([](RigPlan& plan) {
                     plan.node("foot.l").rest.translation = aboutZ(25) * plan.node("foot.l").rest.translation;
                 })),
                 "rest-direction error");
        for (const float unit : {100.F, 1000.F})
            QCOMPARE(summaryOf(diffAfter([&, share = 0.88F](RigPlan& plan) mutable {
                         for (Node& node : plan.nodes) node.rest.translation *= unit * (share += 0.025F);
                     })),
                     "unit-scale error");
    }

    static void aClipFileThatRestsInAFrameOfItsMotionIsFine() {
        for (const auto& [degrees, summary] : {std::pair(90.F, "rest-rotation info"), {-40.F, "rest-rotation error"}}) {
            RigPlan plan = bipedPlan();
            plan.node("upperarm.l").rest.rotation = aboutZ(degrees);
            Model clips = plan.build();
            clips.instances.clear();
            QCOMPARE(summaryOf(diffRigs(bipedPlan().build(), clips)), summary);
        }
    }

    static void swappedSidesAreMirrored() {
        const RigDiff diff = diffRigs(bipedPlan().build(), mirroredBiped().build());
        QVERIFY(diff.order == JointOrder::mirrored && !diff.okByIndex && diff.okByName && diff.okByPath);
        QCOMPARE(diff.remap(), std::vector({0, 1, 2, 7, 8, 9, 10, 3, 4, 5, 6}));
        QCOMPARE(
            diff.verdict,
            "8 of 11 joints are swapped left for right: binding by index mirrors the limbs; binding by name is fine.");
        QCOMPARE(summaryOf(diff), "joint-order warning");
        QCOMPARE(summaryOf(diffRigs(bipedPlan().build(), mirroredBiped().build(),
                                    {.engines = {must(EngineProfiles().find("raylib"))}})),
                 "joint-order error");
    }

    static void everyConventionIsUnderstood() {
        for (const auto& [left, right] : {std::pair("mixamorig:Left{}", "mixamorig:Right{}"),
                                          {"{}_l", "{}_r"},
                                          {"Bip01 L {}", "Bip01 R {}"},
                                          {"J_Bip_L_{}", "J_Bip_R_{}"},
                                          {"l{}", "r{}"},
                                          {"DEF-{}.L.001", "DEF-{}.R.001"},
                                          {"mixamorigLeft{}", "mixamorigRight{}"}}) {
            const auto renamed = [patterns = std::pair(left, right)](RigPlan plan) {
                for (Node& node : plan.nodes)
                    if (node.name.find('.') != std::string::npos)
                        node.name = fmt::format(
                            fmt::runtime(node.name.back() == 'l' ? patterns.first : patterns.second),
                            static_cast<char>(node.name[0] - 'a' + 'A') + node.name.substr(1, node.name.size() - 3));
                return plan.build();
            };
            RigPlan scrambled = mirroredBiped();
            scrambled.swapJoints("head", "hand.l");
            QVERIFY2(diffRigs(renamed(bipedPlan()), renamed(mirroredBiped())).order == JointOrder::mirrored, left);
            QVERIFY2(diffRigs(renamed(bipedPlan()), renamed(scrambled)).order == JointOrder::scrambled, left);
        }
    }

    static void unboundTracksAreGraded() {
        const RigDiff loose = diffAfter([](RigPlan& plan) { plan.node("upperarm.l").name = "rig:UpperArm_L"; });
        QCOMPARE(summaryOf(loose), "unbound-track error");
        QVERIFY(!loose.okByName && loose.okByIndex && loose.findings[0].suggestions.at(0) == "upperarm.l");
        const auto withExtra = [](const char* name) {
            return diffAfter([name](RigPlan& plan) {
                plan.nodes.push_back({name, plan["head"], {{0, 0.3F, 0}}});
                plan.joints.push_back(plan[name]);
                plan.clips[0].second.push_back(turns(plan[name], {0}, {aboutZ(30)}));
            });
        };
        QCOMPARE(summaryOf(withExtra("hat")), "unbound-track warning");
        QCOMPARE(summaryOf(withExtra("head_end")), "unbound-track info");
        QVERIFY(withExtra("hat").okByName && withExtra("hat").otherJoints.back().state == JointState::unmatched);
    }

    static void anUnrelatedRigIsOneFinding() {
        std::mt19937 random(1);
        const RigDiff diff = diffRigs(bipedPlan().build(), randomPlan(random, 30).build());
        CHECK_CONTAINS(diff.verdict, "nothing binds");
        QCOMPARE(withId(diff.findings, "unbound-track").size(), 1);
        QVERIFY(!diff.okByName && diff.remap() == std::vector(11, -1));
    }

    static void duplicatesAreAmbiguous() {
        const RigDiff diff = diffAfter([](RigPlan& plan) { plan.node("upperarm.r").name = "upperarm.l"; });
        QCOMPARE(withId(diff.findings, "ambiguous-name").size(), 1);
        QVERIFY(diff.characterJoints[3].state == JointState::ambiguous && diff.remap()[3] == -1 && !diff.okByName);
    }

    static void hierarchiesAreCompared() {
        const RigDiff reparented = diffAfter([](RigPlan& plan) { plan.node("head").parent = plan["hips"]; });
        QCOMPARE(summaryOf(reparented), "parent-differs error");
        QVERIFY(reparented.findings[0].bone == "head" && reparented.characterJoints[2].reparented &&
                !reparented.okByPath);
        const auto renameArmature = [](RigPlan& plan) { plan.nodes[0].name = "Rig"; };
        QCOMPARE(summaryOf(diffAfter(renameArmature)), "path-differs info");
        QVERIFY(diffAfter(renameArmature).okByName && !diffAfter(renameArmature).okByPath);
        QCOMPARE(summaryOf(diffAfter(renameArmature, {.engines = {must(EngineProfiles().find("godot"))}})),
                 "path-differs error");
    }

    static void restRotationsAreReportedOnceForAChain() {
        for (const auto& [degrees, expected] :
             {std::pair(0.5F, ""), {5.F, "rest-rotation warning"}, {45.F, "rest-rotation error"}})
            QCOMPARE(summaryOf(diffAfter([turn = aboutZ(degrees)](RigPlan& plan) {
                         plan.node("upperarm.l").rest.rotation = plan.node("hand.l").rest.rotation = turn;
                     })),
                     expected);
        const RigDiff worseBelow = diffAfter([](RigPlan& plan) {
            plan.node("upperarm.l").rest.rotation = aboutZ(2);
            plan.node("hand.l").rest.rotation = aboutZ(70);
        });
        QVERIFY(summaryOf(worseBelow) == "rest-rotation error" && worseBelow.findings[0].bone == "upperarm.l");
        CHECK_CONTAINS(worseBelow.verdict, "the rigs differ in shape");
        for (const char* top : {"hips", "Armature"})
            QCOMPARE(summaryOf(diffAfter([top](RigPlan& plan) {
                         plan.node(top).rest.rotation = fromEulerDegrees({-90, 0, 0});
                     })),
                     "up-axis error");
    }

    static void aUnitIsOneFindingAndProportionsNeedKeys() {
        for (const float factor : {100.F, 0.01F, 2.54F, 39.37F})
            QCOMPARE(summaryOf(diffAfter([factor](RigPlan& plan) {
                         for (Node& node : plan.nodes) node.rest.translation *= factor;
                         plan.clips[0].second.push_back(moves(plan["head"], {0}, {plan.node("head").rest.translation}));
                     })),
                     "unit-scale error");
        for (const bool keyed : {false, true})
            QCOMPARE(summaryOf(diffAfter([keyed](RigPlan& plan) {
                         plan.node("head").rest.translation.y = 0.6F;
                         if (keyed) plan.clips[0].second.push_back(moves(plan["head"], {0}, {{0, 0.6F, 0}}));
                     })),
                     keyed ? "proportions warning" : "");
    }

    static void clipsAddedRemovedAndChangedAreListed() {
        RigPlan after = armPlan();
        after.clips = {{"Rise", after.clips[0].second}, {"New", after.clips[1].second}};
        const std::vector<ClipChange> changes = diffRigs(armPlan().build(), after.build()).clipChanges;
        QCOMPARE(changes.size(), 3);
        QVERIFY(changes[0].name == "Bend" && !changes[0].after);
        QVERIFY(changes[1].name == "Rise" && changes[1].before == 2 && changes[1].after == 1);
        QVERIFY(changes[2].name == "New" && !changes[2].before);
    }

    static void remapTablesKeepNamesInComments() {
        const RigDiff diff{.characterJoints = {{0, "a\nb\\", 1}, {1, "c", -1}}};
        CHECK_CONTAINS(formatRemap(diff, RemapFormat::c),
                       "static const int remap[2] = {\n      1, // \"a\\x0ab\\\"\n     -1, // \"c\"\n};\n");
        CHECK_CONTAINS(formatRemap(diff, RemapFormat::csharp), "int[] Remap = {\n      1,");
        QCOMPARE(QJsonDocument::fromJson(formatRemap(diff, RemapFormat::json).c_str())["remap"], QJsonArray({1, -1}));
    }
};

const Suite diffSuite = suiteOf<DiffTest>("diff");

} // namespace
} // namespace rigscope::test

#include "diff_test.moc"
