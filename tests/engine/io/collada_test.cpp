#include "tests/support/format_fixtures.h"

namespace rigscope::test {
namespace {

/// Keys at 0, 1 and 2 seconds.
std::string daeAnimation(const std::string& id, const char* target, const char* values,
                         const char* kinds = "LINEAR LINEAR LINEAR") {
    return fmt::format("<animation id='{0}'>{1}{2}{3}<sampler id='{0}s'><input semantic='INPUT' source='#{0}t'/>"
                       "<input semantic='OUTPUT' source='#{0}v'/><input semantic='INTERPOLATION' source='#{0}k'/>"
                       "</sampler><channel source='#{0}s' target='{4}'/></animation>",
                       id, colladaSource((id + "t").c_str(), "float", 3, 1, "", "0 1 2"),
                       colladaSource((id + "v").c_str(), "float", 3, 1, "", values),
                       colladaSource((id + "k").c_str(), "Name", 3, 1, "", kinds), target);
}

std::string daeTriangle(const std::string& id, const char* corners) {
    return fmt::format(
        "<geometry id='{0}' name='{0}'><mesh>{1}<vertices id='{0}v'><input semantic='POSITION' "
        "source='#{0}p'/></vertices>"
        "<triangles count='1'><input semantic='VERTEX' source='#{0}v' offset='0'/><p>0 1 "
        "2</p></triangles></mesh></geometry>",
        id,
        colladaSource((id + "p").c_str(), "float", 3, 3,
                      "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>",
                      corners));
}

/// A lever whose tip is a metre along x, and a triangle with two morph targets.
Result<Model> daeLever(const std::string& animations, const std::string& clips = "") {
    return loadBytes(
        fmt::format(
            "<COLLADA version='1.4.1'><library_geometries>{}{}{}</library_geometries><library_controllers><controller "
            "id='shapes'>"
            "<morph source='#plain'>{}{}<targets><input semantic='MORPH_TARGET' source='#which'/><input "
            "semantic='MORPH_WEIGHT' source='#sliders'/></targets></morph>"
            "</controller></library_controllers><library_animations>{}</"
            "library_animations><library_animation_clips>{}</library_animation_clips>"
            "<library_visual_scenes><visual_scene id='s'><node id='face'><instance_controller url='#shapes'/></node>"
            "<node id='lever.l' type='JOINT'><translate sid='t'> 0 0 0 </translate><rotate sid='rz'>0 0 1 0</rotate>"
            "<node id='tip' type='JOINT'><matrix sid='m'>1 0 0 1 0 1 0 0 0 0 1 0 0 0 0 "
            "1</matrix></node></node></visual_scene></library_visual_scenes>"
            "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
            daeTriangle("plain", "0 0 0 1 0 0 0 1 0"), daeTriangle("wide", "0 0 0 3 0 0 0 1 0"),
            daeTriangle("tall", "0 0 0 1 0 0 0 3 0"),
            colladaSource("which", "IDREF", 2, 1, "<param name='IDREF' type='IDREF'/>", "wide tall"),
            colladaSource("sliders", "float", 2, 1, "<param name='MORPH_WEIGHT' type='float'/>", "0 0"), animations,
            clips),
        "lever.dae");
}

glm::vec3 tipAt(const Model& model, int clip, double time) {
    return positionOf(model.skeleton, model.clips.at(clip), time, "tip");
}

class ColladaTest : public QObject {
    Q_OBJECT

private slots:
    static void animationsOfOneNodeFormOneMotion() {
        const Model model = must(daeLever(daeAnimation("a", "lever.l/t.Y", "0 2,5 5") +
                                          daeAnimation("b", "lever.l/rz.ANGLE", "0 360 360") +
                                          daeAnimation("c", "tip/m(3)(0)", "1 5 5")));
        QCOMPARE(model.clips.names(), std::vector<std::string>{"lever"});
        QVERIFY(model.warnings.empty());
        CHECK_WITHIN(tipAt(model, 0, 0.25), glm::vec3(0, 0.625 + 2, 0), 1e-4);
        CHECK_WITHIN(tipAt(model, 0, 0.75), glm::vec3(0, 1.875 - 4, 0), 1e-4);
    }

    static void declaredClipsHaveTheirOwnAnimationsAndRanges() {
        const Model model = must(daeLever(
            daeAnimation("slide", "lever.l/t.X", "0 1 5") + "<animation id='all'>" +
                daeAnimation("turn", "lever.l/rz.ANGLE", "0 90 90") + "</animation>",
            "<animation_clip name='Walk' start='0' end='1'><instance_animation url='#slide'/></animation_clip>"
            "<animation_clip name='Run' start='1.25' end='1.75'><instance_animation url='#slide'/></animation_clip>"
            "<animation_clip id='Turn'><instance_animation url='#all'/></animation_clip>"));
        QCOMPARE(model.clips.names(), (std::vector<std::string>{"Walk", "Run", "Turn"}));
        QCOMPARE((std::vector{model.clips[0].duration(), model.clips[1].duration(), model.clips[2].duration()}),
                 (std::vector{1.0, 0.5, 2.0}));
        CHECK_NEAR(tipAt(model, 0, 0.5), glm::vec3(1.5, 0, 0));
        CHECK_NEAR(tipAt(model, 1, 0), glm::vec3(3, 0, 0));
        CHECK_NEAR(tipAt(model, 1, 0.5), glm::vec3(5, 0, 0));
        CHECK_NEAR(tipAt(model, 2, 1), glm::vec3(0, 1, 0));
    }

    static void animationsOfTheSameTargetAreClipsApart() {
        const Model model =
            must(daeLever(daeAnimation("Up", "lever.l/t.Y", "0 1 2") + daeAnimation("Down", "lever.l/t.Y", "0 -1 -2")));
        QCOMPARE(model.clips.names(), (std::vector<std::string>{"Up", "Down"}));
        CHECK_NEAR(tipAt(model, 1, 1), glm::vec3(1, -1, 0));
    }

    static void steppedKeysHold() {
        const Model model = must(daeLever(daeAnimation("a", "lever.l/t.Y", "0 1 2", "STEP LINEAR LINEAR")));
        QVERIFY(model.warnings.empty());
        for (const auto& [time, height] : {std::pair(0.999, 0.0), {1, 1}, {1.5, 1.5}})
            CHECK_NEAR(tipAt(model, 0, time), glm::vec3(1, height, 0));
    }

    static void aMorphChannelDrivesTheTargetThatItNumbers() {
        const Model model = must(daeLever(daeAnimation("a", "sliders(1)", "0 1 1")));
        CHECK_WITHIN(cloudGap(verticesOf(model, model.clips.at(0), 0.5), {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}), 0.0, 1e-5);
    }

    static void aSkinnedMeshKeepsItsMorphTargets() {
        std::string text = edited(colladaArm(), "</library_geometries>",
                                  daeTriangle("long", "100 0 0 400 0 0 100 0 100") + "</library_geometries>");
        text = edited(
            text, "<controller id='skin'><skin source='#shape'>",
            "<controller id='shapes'><morph source='#shape'>" + colladaSource("which", "IDREF", 1, 1, "", "long") +
                colladaSource("sliders", "float", 1, 1, "", "0.5") +
                "<targets><input semantic='MORPH_TARGET' source='#which'/><input semantic='MORPH_WEIGHT' "
                "source='#sliders'/></targets></morph></controller><controller id='skin'><skin source='#shapes'>");
        CHECK_CONTAINS(failure(loadBytes(edited(text, "source='#sliders'/>", "source='#lost'/>"))),
                       "'shapes' has no weights");
        const Model model = must(loadBytes(text));
        QCOMPARE(model.skeleton.size(), 4);
        QCOMPARE(model.skeleton.node(model.instances.at(0).node).morphs.at(0).name, "long");
        CHECK_WITHIN(cloudGap(verticesOf(model, model.clips.at(0), 1), {{1, 0, 0}, {1, 2, 0}, {0, 0, 0}}), 0.0, 1e-4);
    }

    static void whatIsNotPlayedAsWrittenIsSaid() {
        const auto warningsOf = [](const std::string& animation) { return must(daeLever(animation)).warnings; };
        QCOMPARE(warningsOf(daeAnimation("a", "lever.l/t.Y", "0 1 2", "BEZIER BEZIER BEZIER")).at(0).id,
                 "collada-interpolation");
        for (const char* target : {"lever.l/visibility", "lever.l/t(3)", "lever.l/t.W", "nobody/t.X"})
            QCOMPARE(warningsOf(daeAnimation("a", target, "0 1 2")).at(0).id, "unsupported-channel");
        QVERIFY(warningsOf(daeAnimation("a", "lever.l/visibility", "1 1 1")).empty());
        QCOMPARE(warningsOf(daeAnimation("a", "lever.l/t.Y", "0 nan 2")).at(0).id, "non-finite-value");
        CHECK_CONTAINS(failure(daeLever(daeAnimation("a", "lever.l/t.Y", "0 one 2"))), "'one'");
        CHECK_CONTAINS(failure(daeLever(daeAnimation("a", "lever.l/t.Y", "0 1"))), "3 times for 2 numbers");
    }
};

const Suite colladaSuite = suiteOf<ColladaTest>("collada");

} // namespace
} // namespace rigscope::test

#include "collada_test.moc"
