#include "engine/core/name_suggestions.h"
#include "tests/support/suite.h"

namespace rigscope::test {
namespace {

class BoneNamesTest : public QObject {
    Q_OBJECT

private slots:
    static void sidesAndTwins() {
        const std::vector<std::pair<std::string, std::string>> twins = {{"hand.L", "hand.R"},
                                                                        {"hand_l", "hand_r"},
                                                                        {"L-hand", "R-hand"},
                                                                        {"DEF-upper_arm.L.001", "DEF-upper_arm.R.001"},
                                                                        {"lid.T.L.001", "lid.T.R.001"},
                                                                        {"mixamorig:LeftUpLeg", "mixamorig:RightUpLeg"},
                                                                        {"mixamorigLeftArm", "mixamorigRightArm"},
                                                                        {"upperarm_twist_01_l", "upperarm_twist_01_r"},
                                                                        {"Bip01 L UpperArm", "Bip01 R UpperArm"},
                                                                        {"J_Bip_L_UpperArm", "J_Bip_R_UpperArm"},
                                                                        {"leftUpperArm", "rightUpperArm"},
                                                                        {"lHand", "rHand"},
                                                                        {"lCollar", "rCollar"},
                                                                        {"ball_l", "ball_r"},
                                                                        {"LEFT_FOOT", "RIGHT_FOOT"},
                                                                        {"lefthand", "righthand"},
                                                                        {"左腕", "右腕"}};
        for (const auto& [left, right] : twins) {
            QVERIFY2(sideOf(left) == Side::left && sideOf(right) == Side::right && areTwins(left, right), left.c_str());
            QCOMPARE(must(mirroredName(left)), right);
            QCOMPARE(must(mirroredName(right)), left);
        }
        QVERIFY(!areTwins("hand.l", "foot.r"));
    }

    static void lettersInsideWordsAreNoSides() {
        for (const char* name : {"ball", "Collar", "lid.T", "root", "shoulder", "leftover", "bright", "L3", "tail",
                                 "armor", "lower_lip", "L:hips", ""})
            QVERIFY2(sideOf(name) == Side::none, name);
    }

    static void looseNamesIgnoreNamespaceCaseAndSeparators() {
        for (const char* name : {"mixamorig:LeftUpLeg", "mixamorig1:LeftUpLeg", "mixamorig_LeftUpLeg",
                                 "mixamorigLeftUpLeg", "Rig|left_up.leg"})
            QCOMPARE(looseName(name), "leftupleg");
        QVERIFY(isEndBoneName("head_end") && isEndBoneName("Bip01 HeadNub") && !isEndBoneName("bend"));
    }

    static void suggestionsComeBestFirstAndNeverCrossSides() {
        const NameSuggester suggester(std::vector<std::string>{"hand.l", "handslot.l", "handslot.r", "hand.r", "head",
                                                               "upperleg.l", "upperleg.r"});
        for (const char* wanted :
             {"Hand_R", "RightHand", "mixamorig:RightHand", "hnad.r", "handr", "Bip01 R Hand", "rHand"}) {
            const std::vector<std::string> like = suggester.suggest(wanted, 10);
            QVERIFY2(!like.empty() && like.front() == "hand.r", wanted);
            QVERIFY2(std::ranges::none_of(like, [](const std::string& name) { return name.ends_with(".l"); }), wanted);
        }
        QCOMPARE(suggester.suggest("thigh_l").at(0), "upperleg.l");
        QVERIFY(suggester.suggest("propeller").empty());
    }
};

const Suite boneNamesSuite = suiteOf<BoneNamesTest>("bone_names");

} // namespace
} // namespace rigscope::test

#include "bone_names_test.moc"
