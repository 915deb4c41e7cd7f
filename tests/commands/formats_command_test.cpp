#include "tests/commands/program.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"

namespace rigscope::test {
namespace {

class FormatsCommandTest : public QObject {
    Q_OBJECT

private slots:
    static void infoSaysWhatTheFileDeclared() {
        const Folder folder;
        folder.write("arm.dae", colladaArm());
        folder.write("wave.bvh", bvhArm());
        CHECK_CONTAINS(run(folder, "info arm.dae").out, "Collada 1.4.1: centimetres, +Z up");
        const QJsonValue source = run(folder, "info arm.dae --json").json()["source"];
        QCOMPARE(source["metres_per_unit"].toDouble(), 0.01);
        QCOMPARE(source["up_axis"].toString(), "+Z");
        QVERIFY(run(folder, "info wave.bvh --json").json()["source"]["up_axis"].isNull());
    }

    static void aFolderCheckGoesOnAfterABadFile() {
        const Folder folder;
        folder.write("art/a.FBX", FbxArm().binary().substr(0, 500));
        folder.write("art/b.iqm", iqmArm());
        const Outcome outcome = run(folder, "check art");
        QCOMPARE(outcome.exitCode, 2);
        CHECK_CONTAINS(outcome.out, "a.FBX: error: It cannot be opened: the file is cut short");
        CHECK_CONTAINS(outcome.out, "sleeve.png");
    }

    static void exportReordersTheJointsOfAnFbx() {
        const Folder folder;
        folder.write("arm.fbx", FbxArm().binary());
        folder.write("arm.dae", colladaArm());
        QCOMPARE(run(folder, "export arm.fbx --order-like arm.dae -o arm.glb").exitCode, 0);
        const Model model = must(loadModel(folder / "arm.glb"));
        QCOMPARE(model.skeleton.node(model.skeleton.skins()[0].joints[0]).name, "elbow");
        CHECK_NEAR(cloudGap(verticesOf(model, model.clips.at(0), 1), {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}}), 0.0);
    }
};

const Suite formatsCommandSuite = suiteOf<FormatsCommandTest>("formats_command");

} // namespace
} // namespace rigscope::test

#include "formats_command_test.moc"
