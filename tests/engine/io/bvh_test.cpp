#include "tests/support/format_fixtures.h"

#include <fmt/ranges.h>

namespace rigscope::test {
namespace {

/// "Hips" at the origin and "Head" a metre above, with those channels and rows, a second apart.
std::string twoJoints(const char* ofHips, const char* ofHead, const std::vector<std::string>& rows) {
    return fmt::format(
        "HIERARCHY\nROOT Hips\n{{\nOFFSET 0 0 0\nCHANNELS {}\nJOINT Head\n{{\nOFFSET 0 1 0\nCHANNELS {}\n"
        "End Site\n{{\nOFFSET 0 1 0\n}}\n}}\n}}\nMOTION\nFrames: {}\nFrame Time: 1\n{}\n",
        ofHips, ofHead, rows.size(), fmt::join(rows, "\n"));
}

glm::vec3 placeInBvh(const std::string& text, const char* bone, double time = 1) {
    const Model model = must(loadBytes(text));
    return positionOf(model.skeleton, model.clips.at(0), time, bone);
}

class BvhTest : public QObject {
    Q_OBJECT

private slots:
    static void anyChannelsInAnyNumberAndOrderPlay() {
        CHECK_NEAR(
            placeInBvh(twoJoints("3 Xposition Yposition Zposition", "1 Zposition", {"0 0 0 0", "1 2 3 4"}), "Head"),
            glm::vec3(1, 3, 7));
        CHECK_NEAR(placeInBvh(twoJoints("1 Zrotation", "0", {"0", "90"}), "Head"), glm::vec3(-1, 0, 0));
        // The last rotation listed is applied first: y goes to z about x, and stays there about z.
        CHECK_NEAR(placeInBvh(twoJoints("2 Zrotation Xrotation", "0", {"0 0", "90 90"}), "Head"), glm::vec3(0, 0, 1));
        CHECK_NEAR(placeInBvh(twoJoints("2 Xrotation Zrotation", "0", {"0 0", "90 90"}), "Head"), glm::vec3(-1, 0, 0));
        CHECK_NEAR(
            placeInBvh(twoJoints("3 Yscale Zrotation Xposition", "1 Yscale", {"1 0 0 1", "2 90 5 3"}), "EndSite_Head"),
            glm::vec3(-3, 0, 0));
    }

    static void severalRootsEachHaveTheirChannels() {
        const std::string text = edited(twoJoints("1 Xposition", "0", {"0 0", "1 2"}), "MOTION",
                                        "ROOT Prop { OFFSET 0 5 0 CHANNELS 1 Zposition }\nMOTION");
        CHECK_NEAR(placeInBvh(text, "Head"), glm::vec3(1, 1, 0));
        CHECK_NEAR(placeInBvh(text, "Prop"), glm::vec3(0, 5, 2));
    }

    static void spellingAndSpacingMakeNoDifference() {
        const QString clean = QString::fromStdString(bvhArm());
        for (const QString& text :
             {clean.toLower(), QString(clean).replace("rotation", "ROTATION"), QString(clean).replace("\n{", "{"),
              QString(clean).replace("Frames: ", "FRAMES :\t").replace("Frame Time: ", "Frame  time:"),
              QString(clean).replace("End Site", "EndSite"), QString(clean).replace("End Site", "End tip"),
              QString(clean).replace('\n', '\r'), QString(clean).replace("\n", " \n\n"), "# A take\n" + clean + '\x1A',
              QString(clean).replace(" 0 45", "\n0 +4.5e1")}) {
            const Model model = must(loadBytes(text.toStdString()));
            QVERIFY2(model.warnings.empty(), qPrintable(text));
            CHECK_NEAR(positionOf(model.skeleton, model.clips.at(0), 1, "hand"), glm::vec3(1, 1, 0));
        }
    }

    static void everyWholeRowPlaysWhateverTheHeaderSays() {
        for (const std::string& text :
             {edited(bvhArm(), "Frames: 3", "Frames: 2"), edited(bvhArm(), "Frames: 3", "Frames: 4000000000"),
              edited(bvhArm(), "Frames: 3", ""), bvhArm() + "0 0 0"}) {
            const Model model = must(loadBytes(text));
            QCOMPARE(withId(model.warnings, "bvh-frame-count").size(), 1);
            QCOMPARE(model.clips[0].duration(), 1.0);
        }
    }

    static void whatWouldShiftTheColumnsIsRefusedWithItsLine() {
        CHECK_CONTAINS(failure(loadBytes(edited(bvhArm(), "0 45", "45"))),
                       "line 25 has 11 numbers, but the hierarchy has 12 channels");
        CHECK_CONTAINS(failure(loadBytes(edited(bvhArm(), "45", "forty"))), "line 25 has 'forty' where a number");
        CHECK_CONTAINS(failure(loadBytes(edited(bvhArm(), "Zrotation", "Wrotation"))), "line 5 has 'Wrotation'");
        CHECK_CONTAINS(failure(loadBytes(edited(bvhArm(), "Time: 0.5", "Time: 0"))), "not a positive number");
    }
};

const Suite bvhSuite = suiteOf<BvhTest>("bvh");

} // namespace
} // namespace rigscope::test

#include "bvh_test.moc"
