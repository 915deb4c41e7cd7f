#include "engine/io/load.h"
#include "tests/commands/program.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

QStringList idsIn(const QJsonValue& list) {
    QStringList ids;
    for (const QJsonValue entry : list.toArray()) ids << entry["id"].toString();
    return ids;
}

/// The bytes of the accessors that a GLB's clips use.
int keyBytesIn(const std::filesystem::path& file) {
    const QJsonValue json = jsonOfGlb(must(readFile(file)));
    std::set<int> used;
    for (const QJsonValue animation : json["animations"].toArray())
        for (const QJsonValue sampler : animation["samplers"].toArray())
            used.insert({sampler["input"].toInt(), sampler["output"].toInt()});
    int bytes = 0;
    for (const int index : used) {
        const QJsonValue accessor = json["accessors"][index];
        bytes += accessor["count"].toInt() * std::max(accessor["type"].toString().right(1).toInt(), 1) *
                 (accessor["componentType"] == 5126 ? 4 : 2);
    }
    return bytes;
}

class FixCommandTest : public QObject {
    Q_OBJECT

private slots:
    static void aFileIsFixedForAnEngineAndFixingItAgainChangesNothing() {
        const Folder folder;
        folder.write("hero.glb", faultyRig(1, {Fault::rootWithoutParent, Fault::restIsNotBind, Fault::weightsOffOne}));
        const Outcome before = run(folder, "check hero.glb --engine raylib --json");
        QVERIFY(before.exitCode == 1 && before.json()["findings"][0]["fixable"].toBool());
        QCOMPARE(run(folder, "fix hero.glb --engine raylib --dry-run -o out.glb").exitCode, 0);
        QVERIFY(!exists(folder / "out.glb"));

        const Outcome fixed = run(folder, "fix hero.glb --engine raylib -o out.glb --json");
        QCOMPARE(fixed.exitCode, 0);
        QCOMPARE(fixed.json()["output"], "out.glb");
        for (const char* id : {"root-without-parent", "weight-sum", "bind-differs-from-rest"})
            QVERIFY2(idsIn(fixed.json()["applied"]).contains(id), id);
        QVERIFY(fixed.json()["applied"][0]["distance"].toDouble(1) < 1e-4);
        QCOMPARE(run(folder, "check out.glb --engine raylib --json").json()["engines"][0]["clips"][0]["plays"], "same");
        QVERIFY(idsIn(run(folder, "fix out.glb --engine raylib -o again.glb --json").json()["applied"]).empty());
        QVERIFY(must(readFile(folder / "again.glb")) == must(readFile(folder / "out.glb")));
    }

    static void errorsThatRemainGiveExitOneUntilTheirFixIsAskedFor() {
        const Folder folder;
        Model model = bipedPlan().build();
        model.meshes[0].primitives[0].influences[16].weight = 0;
        save(folder, model);
        const Outcome kept = run(folder, "fix rig.glb -o out.glb --json");
        QVERIFY(kept.exitCode == 1 && exists(folder / "out.glb") &&
                idsIn(kept.json()["findings"]).contains("unweighted-vertex"));
        QCOMPARE(run(folder, "fix rig.glb --also unweighted-vertex --bone Hand_L -o out.glb").exitCode, 0);
        QVERIFY(must(loadModel(folder / "out.glb")).skeleton.find("Hand_L"));
        QCOMPARE(run(folder, "fix rig.glb --also unweighted-vertex --bone tail -o out.glb").exitCode, 1);
    }

    static void badUseIsRefusedAndInputsAreNeverOverwritten() {
        const Folder folder;
        const std::string bytes = must(readFile(save(folder, bipedPlan().build("in/rig.glb"))));
        for (const auto& [arguments, cause] :
             {std::pair("fix in/rig.glb -o in/rig.glb", "never overwritten"),
              {"fix in -o in", "never overwritten"},
              {"fix in -o in/rig.glb", "must be a folder"},
              {"fix in/rig.glb -o out.fbx", "must end in .glb"},
              {"fix in/rig.glb", "--output is required"},
              {"fix in/rig.glb --also loop-seem -o out.glb", "'loop-seam'"},
              {"export in/rig.glb --scale 0 -o out.glb", "above 0"},
              {"export in/rig.glb --reduce 2 -o out.glb", "at most 1"},
              {"export in/rig.glb --fps nan -o out.glb", "from 1 to 1000"},
              {"export in/rig.glb --socket head=hips -o out.glb", "name of another node"},
              {"export in/rig.glb --socket hat=haed -o out.glb", "'head'"}}) {
            const Outcome outcome = run(folder, arguments);
            QVERIFY2(outcome.exitCode == 2, arguments);
            CHECK_CONTAINS(outcome.err, cause);
        }
        QVERIFY(must(readFile(folder / "in/rig.glb")) == bytes && !exists(folder / "out.glb"));
    }

    static void aFolderKeepsItsLayoutAndABadFileStopsNoOther() {
        const Folder folder;
        save(folder, armPlan().build("in/deep/arm.glb"));
        folder.write("in/deep/arm.fbx", FbxArm().binary());
        folder.write("in/broken.glb", "glTF");
        for (int round = 0; round < 2; ++round) {
            const Outcome outcome = run(folder, "fix in --engine raylib -o in/fixed --json");
            QVERIFY(outcome.exitCode == 2 && outcome.json()["files"].toArray().size() == 3);
            CHECK_CONTAINS(outcome.err, "broken.glb");
        }
        QCOMPARE(run(folder, "check in/fixed/deep/arm.glb in/fixed/deep/arm_fbx.glb --engine raylib").exitCode, 0);
    }

    static void exportEditsItsClipsAndRig() {
        const Folder folder;
        save(folder, strollPlan().build());
        QCOMPARE(run(folder, "export rig.glb --root-motion --mirror --fps 8 --scale 2 --socket hat=head --rename-to "
                             "unreal -o out.glb")
                     .exitCode,
                 0);
        const Model out = must(loadModel(folder / "out.glb"));
        CHECK_NEAR(positionOf(out.skeleton, out.clips.at(1), 1.25, "root"), glm::vec3(0, 0, 3.75F));
        CHECK_NEAR(positionOf(out.skeleton, out.clips.at(1), 1.25, "pelvis"), glm::vec3(-0.1F, 2, 3.75F));
        CHECK_NEAR(positionOf(out.skeleton, out.clips.at(0), 1, "hand_r"), glm::vec3(-0.5F, 4, 0));
        CHECK_NEAR(positionOf(out.skeleton, nullptr, 0, "hat"), glm::vec3(0, 4, 0));
        QCOMPARE(out.clips[0].channels()[0].curve->keyCount(), 9);

        QCOMPARE(run(folder, "export rig.glb --close-loop --split --animation-only --rename-clip Wave=../Wave -o parts")
                     .exitCode,
                 0);
        const Model wave = must(loadModel(folder / "parts/_._Wave.glb"));
        QVERIFY(wave.meshes.empty() && wave.clips.size() == 1 && exists(folder / "parts/Stroll.glb"));
        CHECK_NEAR(positionOf(wave.skeleton, wave.clips.at(0), 1, "hand.l"), glm::vec3(0.75F, 1.5F, 0));
    }

    static void reducedKeysAreOnesThatTheEngineReads() {
        const Folder folder;
        copySample(folder);
        QCOMPARE(run(folder, "export mannequin.glb --reduce 0.001 -o packed.glb").exitCode, 0);
        QCOMPARE(run(folder, "export mannequin.glb --reduce 0.001 --engine raylib -o plain.glb").exitCode, 0);
        QVERIFY(keyBytesIn(folder / "packed.glb") < keyBytesIn(folder / "plain.glb") &&
                keyBytesIn(folder / "plain.glb") < keyBytesIn(folder / "mannequin.glb"));
        QVERIFY(
            idsIn(run(folder, "check packed.glb --engine raylib --json").json()["findings"]).contains("integer-keys"));
        QVERIFY(
            !idsIn(run(folder, "check plain.glb --engine raylib --json").json()["findings"]).contains("integer-keys"));
    }

    static void theCorpusComesToPlayAndItsKeysShrink() {
        const QString corpus = qEnvironmentVariable("RIGSCOPE_CORPUS") + "/";
        const Result<std::string> cases = readFile((corpus + "engines/cases.json").toStdString());
        if (!cases) QSKIP("The corpus is not there");
        const Folder folder;
        for (const QJsonValue one : QJsonDocument::fromJson(QByteArray::fromStdString(*cases)).array()) {
            if (one["outcome"] == "same" || one["file"].toString().startsWith("made")) continue;
            const QString engine = " --engine " + one["engine"].toString();
            QString files = '"' + corpus + one["file"].toString() + '"';
            for (const QJsonValue clips : one["clips"].toArray())
                files += " --clips \"" + corpus + clips.toString() + '"';
            QVERIFY2(run(folder, "fix " + files + engine + " -o out.glb").exitCode < 2, qPrintable(files));
            QVERIFY2(run(folder, "check out.glb --json" + engine)
                             .json()["engines"][0]["clips"][one["clip_index"].toInt()]["plays"] == "same",
                     qPrintable(files));
        }
        QCOMPARE(run(folder, "export \"" + corpus + "rigs/rigify_ual.glb\" --reduce 0.001 -o small.glb").exitCode, 0);
        QVERIFY(keyBytesIn(folder / "small.glb") < 546'248);
    }
};

const Suite fixCommandSuite = suiteOf<FixCommandTest>("fix_command");

} // namespace
} // namespace rigscope::test

#include "fix_command_test.moc"
