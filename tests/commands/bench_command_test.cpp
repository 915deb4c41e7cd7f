#include "tests/commands/program.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class BenchCommandTest : public QObject {
    Q_OBJECT

private slots:
    static void itRunsWhatIsAskedFor() {
        const Folder folder;
        save(folder, armPlan().build());
        const QJsonValue fast =
            run(folder, "bench rig.glb --clip Bend --blend Rise --instances 37 --frames 5 --json").json();
        QCOMPARE(fast["schema"], 1);
        QCOMPARE(fast["instances"], 37);
        QCOMPARE(fast["palette_bytes"], 3 * 48);
        QVERIFY(fast["bytes_per_instance"].toInt() > 3 * 48 && fast["bytes_per_instance"].toInt() < 3 * 48 + 256);
        QVERIFY(fast["max_error"].toDouble() > 0 && fast["max_error"].toDouble() <= 1e-3);
        QVERIFY(fast["ns_per_pose"].toDouble() > 0);
        QVERIFY(fast["frame_ms"]["p99"].toDouble() >= fast["frame_ms"]["median"].toDouble());
        QVERIFY(fast["renderer"].isUndefined());
        QCOMPARE(run(folder, "bench rig.glb --clip Bend --instances 9 --frames 1 --path reference --json")
                     .json()["max_error"],
                 0);
        CHECK_CONTAINS(run(folder, "bench rig.glb --clip Bend --instances 9 --frames 1").out,
                       "9 instances for 1 frame");
    }

    static void itDrawsThemAllInView() {
        const Folder folder;
        save(folder, armPlan().build());
        for (const auto& [technique, calls] : {std::pair("instanced", 1), {"gpu", 1}, {"single", 200}, {"cpu", 200}}) {
            const QJsonValue drawn =
                run(folder,
                    QString(
                        "bench rig.glb --clip Bend --instances 200 --frames 2 --no-lod --size 90x200 --json --draw ") +
                        technique)
                    .json();
            QCOMPARE(drawn["draw_calls"], calls);
            QCOMPARE(drawn["triangles"], 600);
            QVERIFY(!drawn["renderer"].toString().isEmpty());
        }
    }

    static void theGpuGetsNoPalettesAndTheSmallestGetNoMesh() {
        const Folder folder;
        save(folder, armPlan().build());
        const QString request = "bench rig.glb --clip Bend --instances 400 --frames 2 --size 64x64 --json --draw gpu";
        const QJsonValue sprites = run(folder, request).json();
        QVERIFY(sprites["path"] == "gpu" && sprites["palette_bytes"] == 0);
        QVERIFY(sprites["impostors"] == 400 && sprites["uploaded_bytes"] == 400 * 4);
        const QJsonValue meshes = run(folder, request + " --no-impostors").json();
        QVERIFY(meshes["impostors"] == 0 && meshes["uploaded_bytes"] == 400 * 80);
        CHECK_CONTAINS(run(folder, request + " --path reference").err, "--path reference");
    }

    static void badRequestsAreRefused() {
        const Folder folder;
        save(folder, armPlan().build());
        for (const auto& [arguments, cause] : {std::pair("--clip Bent --instances 1 --frames 1", "'Bend'"),
                                               {"--clip Bend --instances 0 --frames 1", "--instances"},
                                               {"--clip Bend --instances 1", "--frames"},
                                               {"--clip Bend --instances 1 --frames 1 --draw all", "--draw"},
                                               {"--clip Bend --instances 1 --frames 1 --size 5", "--size"}}) {
            const Outcome refused = run(folder, QString("bench rig.glb ") + arguments);
            QCOMPARE(refused.exitCode, 2);
            CHECK_CONTAINS(refused.err, cause);
        }
    }
};

const Suite benchCommandSuite = suiteOf<BenchCommandTest>("bench_command");

} // namespace
} // namespace rigscope::test

#include "bench_command_test.moc"
