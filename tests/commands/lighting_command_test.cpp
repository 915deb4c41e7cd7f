#include "engine/io/image_codec.h"
#include "tests/commands/program.h"
#include "tests/support/light_box.h"
#include "tests/support/vrm_fixtures.h"

namespace rigscope::test {
namespace {

class LightingCommandTest : public QObject {
    Q_OBJECT

private slots:
    static void anEnvironmentLightsThePicture() {
        const Folder folder;
        copySample(folder);
        folder.write("sky.hdr", radianceFile(1, 1, "\x80\x40\x20\x80"));
        const QString render = "render mannequin.glb --size 32x32 -o a.png --environment ";
        QCOMPARE(run(folder, render + "sky.hdr --exposure 1 --tone-mapping none --show-environment").err, "");
        // 1, 0.5 and 0.25 in sRGB.
        const Image picture = must(decodeImage(must(readFile(folder / "a.png"))));
        CHECK_WITHIN(glm::vec3(picture.rgba[0], picture.rgba[1], picture.rgba[2]), glm::vec3(255, 188, 137), 2);

        for (const auto& [more, cause] : {std::pair("mannequin.glb", "mannequin.glb: it is not a Radiance"),
                                          {"gone.exr", "gone.exr: "},
                                          {"sky.hdr --exposure nan", "--exposure"},
                                          {"sky.hdr --variant Gold", "no variant 'Gold': it has none"},
                                          {"sky.hdr --expression happy=2", "from 0 to 1"}}) {
            const Outcome refused = run(folder, render + more);
            QCOMPARE(refused.exitCode, 2);
            CHECK_CONTAINS(refused.err, cause);
        }
        QVERIFY(must(decodeImage(must(readFile(folder / "a.png")))) == picture);
    }

    static void springsAreBakedForExport() {
        const Folder folder;
        folder.write("avatar.vrm", avatarFile().glb());
        const auto tipHeight = [&](const QString& file) {
            for (const QJsonValue node :
                 run(folder, "pose " + file + " --clip Shake --time 0.9 --json").json()["nodes"].toArray())
                if (node["name"] == "tip") return node["world"][13].toDouble();
            return -1.0;
        };
        QCOMPARE(run(folder, "export avatar.vrm --bake-springs -o baked.glb").exitCode, 0);
        CHECK_NEAR(tipHeight("avatar.vrm"), 1);
        QVERIFY(tipHeight("baked.glb") > 0.5 && tipHeight("baked.glb") < 0.8);
    }

    static void anMp4SaysWhatItsColoursMean() {
        const Folder folder;
        copySample(folder);
        QCOMPARE(run(folder, "render mannequin.glb --turntable --frames 2 --size 32x32 -o a.mp4").exitCode, 0);
        QCOMPARE(
            runCommand({"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
                        "stream=color_range,color_space,color_transfer,color_primaries", (folder / "a.mp4").c_str()})
                .out,
            "tv,bt709,iec61966-2-1,bt709\n");
    }
};

const Suite lightingCommandSuite = suiteOf<LightingCommandTest>("lighting_command");

} // namespace
} // namespace rigscope::test

#include "lighting_command_test.moc"
