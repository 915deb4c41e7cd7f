#include "engine/model/skinning.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"

#include <QRegularExpression>

namespace rigscope::test {
namespace {

/// A node "Slider" whose x has those keys, in centimetres, in a take of six seconds.
FbxBuilder slider(const std::vector<FbxKey>& keys) {
    FbxBuilder file;
    file.animate(file.take("Slide", 0, 6), file.model("Slider", 0), "Lcl Translation", 'X', keys);
    return file;
}

double sliderAt(const Model& model, double time) {
    return 100 * positionOf(model.skeleton, model.clips.at(0), time, "Slider").x;
}

std::vector<std::string> meshesShownAt(const Model& model, double time) {
    Pose pose;
    evaluatePose(model.skeleton, model.clips.at(0), time, pose);
    std::vector<std::string> names;
    for (const MeshInstance& instance : model.instances)
        if (!isSwitchedOff(instance, pose)) names.push_back(model.nameOf(instance));
    return names;
}

class FbxMotionTest : public QObject {
    Q_OBJECT

private slots:
    static void curvesCycleAndGoOnBeyondTheirKeys() {
        struct Case {
            char type;
            int repetitions;
            std::array<double, 4> values;
        };
        constexpr std::array times = {0.75, 1.75, 3.25, 4.25};
        for (const auto& [type, repetitions, values] : {Case{'C', -1, {0, 0, 8, 8}},
                                                        {'K', -1, {-10, -2, 10, 18}},
                                                        {'R', -1, {6, 6, 2, 2}},
                                                        {'R', 1, {0, 6, 2, 8}},
                                                        {'A', -1, {-10, -2, 10, 18}},
                                                        {'M', -1, {6, 2, 6, 2}},
                                                        {'M', 1, {8, 2, 6, 0}}}) {
            std::string text = slider({{2, 0}, {3, 8}}).ascii();
            for (const char* side : {"Pre", "Post"})
                text.insert(text.rfind("KeyTime"), fmt::format("{}-Extrapolation: {{\nType: {}\nRepetition: {}\n}}\n",
                                                               side, type, repetitions));
            const Model model = must(loadBytes(text));
            for (std::size_t i = 0; i < times.size(); ++i)
                CHECK_WITHIN(sliderAt(model, times.at(i)), values.at(i), 1e-2);
        }
    }

    static void anAutoBiasPullsTheTangentTowardsOneSide() {
        // Between slopes of 0 and 12 the tangent is 6, and with full bias 12. Halfway along a cubic that ends level, it
        // adds an eighth of itself.
        constexpr int automatic = 0x108;
        for (const auto& [bias, value] : {std::pair(0.F, 6.75), {100.F, 7.5}, {-100.F, 6.0}})
            CHECK_WITHIN(sliderAt(must(loadBytes(slider({{0, 0}, {1, 0, automatic, bias}, {2, 12}}).ascii())), 1.5),
                         value, 1e-2);
    }

    static void whatTheFileHidesIsNotShown() {
        FbxArm arm;
        const FbxArm::Id group = arm.model("Colliders", 0, {}, "Null");
        arm.set(group, "Visibility", {0});
        arm.mesh(arm.model("Box", group, {}, "Mesh"), {0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 1, ~2});
        const Model model = must(loadBytes(arm.binary()));
        QCOMPARE(meshesShownAt(model, 0), std::vector<std::string>{"Sleeve"});
        CHECK_CONTAINS(withId(model.warnings, "fbx-hidden-mesh").at(0).message, "'Box'");

        arm.animate(arm.bend, group, "Visibility", 'X', {{0, 0, FbxKey::stepped}, {0.5, 1, FbxKey::stepped}});
        arm.animate(arm.bend, arm.sleeve, "Visibility", 'X', {{0, 1, FbxKey::stepped}, {0.5, 0, FbxKey::stepped}});
        const Model keyed = must(loadBytes(arm.binary()));
        QCOMPARE(meshesShownAt(keyed, 0.4), std::vector<std::string>{"Sleeve"});
        QCOMPARE(meshesShownAt(keyed, 0.6), std::vector<std::string>{"Box"});
    }

    static void keysAndConstraintsThatNoTakePlaysAreNamed() {
        QCOMPARE(withId(must(loadBytes(slider({{0, 0}, {9, 8}}).ascii())).warnings, "keys-outside-take").size(), 1);
        QVERIFY(must(loadBytes(slider({{0, 0}, {6, 8}, {9, 8}}).ascii())).warnings.empty());

        FbxArm arm;
        const FbxArm::Id sword = arm.model("Sword", 0, {}, "Null");
        const FbxArm::Id grip = arm.add("Constraint", "Grip", "Parent-Child", -1);
        arm.link(sword, grip, "Constrained object (Child)");
        arm.link(arm.hand, grip, "Source (Parent)");
        CHECK_CONTAINS(withId(must(loadBytes(arm.ascii())).warnings, "fbx-constraint").at(0).message, "'Sword'");
        arm.animate(arm.bend, sword, "Lcl Translation", 'X', {{0, 200}, {1, 100}});
        QVERIFY(must(loadBytes(arm.ascii())).warnings.empty());
    }

    static void oddButSoundFilesOpen() {
        const FbxArm arm;
        const auto numberedZero = [&](FbxArm::Id id) {
            return QString::fromStdString(arm.ascii())
                .replace(QRegularExpression(QString(R"(((?:Model|Geometry): |"O[OP]", ?(?:\d+, ?)?)%1\b)").arg(id)),
                         "\\1#")
                .replace('#', '0')
                .toStdString();
        };
        const std::string binary = arm.binary();
        std::uint32_t endOfRecords = 0;
        binary.copy(reinterpret_cast<char*>(&endOfRecords), 4, binary.find("Connections") - 13);
        for (const std::string& bytes :
             {edited(arm.ascii(),
                     "C: ", fmt::format("C: \"PO\",{},\"Lcl Translation\",{}\nC: ", arm.sleeve, arm.shoulder)),
              numberedZero(arm.geometry), numberedZero(arm.sleeve), binary.substr(0, endOfRecords),
              binary.substr(0, endOfRecords + 5)}) {
            QVERIFY(bytes != arm.ascii());
            const Model model = must(loadBytes(bytes));
            CHECK_WITHIN(cloudGap(verticesOf(model, model.clips.at(0), 1), {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}}), 0.0,
                         1e-4);
        }
    }
};

const Suite fbxMotionSuite = suiteOf<FbxMotionTest>("fbx_motion");

} // namespace
} // namespace rigscope::test

#include "fbx_motion_test.moc"
