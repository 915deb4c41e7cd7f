#include "engine/core/files.h"
#include "engine/io/load.h"
#include "engine/workspace/workspace_file.h"
#include "tests/commands/program.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

glm::vec3 originIn(const Outcome& outcome, const QString& name) {
    for (const QJsonValue node : outcome.json()["nodes"].toArray())
        if (node["name"] == name)
            return {node["world"][12].toDouble(), node["world"][13].toDouble(), node["world"][14].toDouble()};
    return glm::vec3(NAN);
}

/// arm.glb, biped.glb, and mirrored.glb with the arms' joints swapped and the clip "Hail".
struct Files : Folder {
    Files() {
        save(*this, armPlan().build("arm.glb"));
        save(*this, bipedPlan().build("biped.glb"));
        RigPlan mirrored = bipedPlan();
        mirrored.swapJoints("upperarm.l", "upperarm.r");
        mirrored.swapJoints("hand.l", "hand.r");
        mirrored.clips[0].first = "Hail";
        save(*this, mirrored.build("mirrored.glb"));
    }
};

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    static void helpAndVersion() {
        const Folder folder;
        QVERIFY(run(folder, "--version").out.starts_with("rigscope 0."));
        for (const QString command : {"info", "pose", "render", "diff", "check", "export", "fix", "bench"}) {
            const Outcome help = run(folder, command + " --help");
            QCOMPARE(help.exitCode, 0);
            CHECK_CONTAINS(QString::fromStdString(help.out).simplified().toStdString(),
                           "Example: rigscope " + command.toStdString());
        }
    }

    static void infoListsJointsInTheFilesOrder() {
        const Files files;
        const QJsonValue info = run(files, "info mirrored.glb --json").json();
        QCOMPARE(info["schema"], 1);
        QCOMPARE(info["skins"][0]["joints"][3], "upperarm.r");
        QVERIFY(info["clips"][0]["name"] == "Hail" && info["clips"][0]["duration"] == 1 &&
                info["warnings"] == QJsonArray());
        CHECK_CONTAINS(run(files, "info mirrored.glb").out, "    3  upperarm.r\n");
    }

    static void poseOptions() {
        const Files files;
        const auto hand = [&](const QString& options) {
            return originIn(run(files, "pose arm.glb --json " + options), "hand");
        };
        CHECK_NEAR(hand(""), glm::vec3(2, 0, 0));
        CHECK_NEAR(hand("--clip Bend --time 9"), glm::vec3(1, 1, 0));
        CHECK_NEAR(hand("--clip-index 1 --time -0.5 --wrap loop"), glm::vec3(2, 1.5F, 0));
        CHECK_NEAR(hand("--clip Rise --time 3.5 --wrap pingpong"), glm::vec3(2, 0.5F, 0));
        CHECK_NEAR(hand("--clip Bend --time 1 --blend Rise --blend-time 2 --weight 0.5"),
                   glm::vec3(1.7071068F, 1.7071068F, 0));
        const QJsonValue pose = run(files, "pose arm.glb --clip Rise --time 1 --vertices --json").json();
        QVERIFY(pose["nodes"][1]["parent"] == 0 && pose["meshes"][0]["positions"].toArray().size() == 27 &&
                pose["meshes"][0]["positions"][1] == 1);
    }

    static void otherFilesClipsBindByNameUnlessAsked() {
        const Files files;
        const QString pose = "pose --clips mirrored.glb biped.glb --clip Hail --time 1 --json";
        CHECK_NEAR(originIn(run(files, pose), "hand.l"), glm::vec3(0.25F, 2, 0));
        CHECK_NEAR(originIn(run(files, pose + " --bind index"), "hand.r"), glm::vec3(0.25F, 2, 0));
        QCOMPARE(run(files, "pose biped.glb --clips biped.glb --clip Wave --json").json()["warnings"][0]["id"],
                 "ambiguous-clip");
        CHECK_CONTAINS(run(files, "pose biped.glb --clips arm.glb --clip Bend").err, "Nothing binds");
    }

    static void badUsageAndBadFilesExitWithTwo() {
        const Files files;
        files.write("empty.glb", "");
        const std::vector<std::pair<QString, std::string>> cases = {
            {"info empty.glb", "empty.glb: the file is empty"},
            {"pose gone.glb", "gone.glb: the file does not exist"},
            {"pose", "FILE is required"},
            {"pose arm.glb --clip Bned", "The nearest: 'Bend'"},
            {"pose arm.glb --clip-index 2", "no clip 2"},
            {"pose arm.glb --time nan", "finite"},
            {"pose arm.glb --wrap round", "--wrap"},
            {"pose arm.glb --skin 1", "no skin 1"},
            {"pose arm.glb --blend Rise --weight 2", "--weight"},
            {"pose arm.glb --clips empty.glb", "empty.glb"},
            {"render arm.glb --size 0x9 -o a.png", "--size"},
            {"render arm.glb -o no/a.png", "cannot be written"},
            {"render arm.glb --attach hnad=arm.glb -o a.png", "The nearest: 'hand'"},
            {"export arm.glb -o arm.glb", "never overwritten"},
            {"diff arm.glb empty.glb", "empty.glb"},
            {"psoe arm.glb", "Did you mean 'pose'"},
            {"arm.glb", "needs a display"}};
        for (const auto& [arguments, cause] : cases) {
            const Outcome outcome = run(files, arguments);
            CHECK_CONTAINS(outcome.err, cause);
            QVERIFY2(outcome.exitCode == 2 && outcome.out.empty(), qPrintable(arguments));
        }
    }

    static void renderDrawsWhatIsAskedFor() {
        const Files files;
        const auto picture = [&](const QString& options) {
            return run(files, "render biped.glb --size 160x120 -o out.png " + options).exitCode == 0
                       ? QImage((files / "out.png").c_str())
                       : QImage();
        };
        const QImage rest = picture("");
        QCOMPARE(rest.size(), QSize(160, 120));
        QCOMPARE(picture("--clip Wave"), rest);
        for (const char* options : {"--clip Wave --time 1", "--skeleton", "--attach hand.r=arm.glb"}) {
            const QImage other = picture(options);
            QVERIFY2(!other.isNull() && other != rest, options);
        }
    }

    static void diffAndExportMendTheOrder() {
        const Files files;
        const Outcome before = run(files, "diff biped.glb mirrored.glb --json");
        QCOMPARE(before.exitCode, 1);
        QVERIFY(before.json()["order"] == "mirrored" && before.json()["by_index"] == "broken" &&
                before.json()["by_name"] == "ok" && before.json()["by_path"] == "ok");
        QCOMPARE(before.json()["remap"], QJsonArray({0, 1, 2, 7, 8, 5, 6, 3, 4, 9, 10}));
        QCOMPARE(before.json()["clips"]["added"][0]["name"], "Hail");
        QCOMPARE(run(files, "diff biped.glb mirrored.glb --fail-on error").exitCode, 0);
        QCOMPARE(run(files, "export mirrored.glb --order-like biped.glb -o mended.glb").exitCode, 0);
        QCOMPARE(run(files, "diff biped.glb mended.glb").exitCode, 0);
        QCOMPARE(run(files, "export biped.glb --clips mirrored.glb --clip Hail -o one.glb").exitCode, 0);
        QCOMPARE(must(loadModel(files / "one.glb")).clips.names(), std::vector<std::string>{"Hail"});
    }

    static void aWorkspaceStandsForItsFiles() {
        const Files files;
        must(writeWorkspace({.character = files / "biped.glb",
                             .placement = {{0, 0, 3}},
                             .clipFiles = {{files / "arm.glb", {{"elbow", "upperarm.l"}}}}},
                            files / "a.rigscope"));
        CHECK_NEAR(originIn(run(files, "pose a.rigscope --clip Bend --time 1 --json"), "hand.l"),
                   glm::vec3(0.25F, 2, 3));
    }
};

const Suite commandsSuite = suiteOf<CommandsTest>("commands");

} // namespace
} // namespace rigscope::test

#include "commands_test.moc"
