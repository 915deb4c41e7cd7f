#include "engine/core/files.h"
#include "tests/commands/program.h"
#include "tests/support/revised_sample.h"

#include <QJsonArray>

namespace rigscope::test {
namespace {

class ReviewCommandTest : public QObject {
    Q_OBJECT

private slots:
    static void diffSaysWhatMovesAndLooksDifferent() {
        const Folder folder;
        copySample(folder);
        Model revised = revisedMannequin();
        revised.file = "today.glb";
        save(folder, revised);
        const Outcome changed = run(folder, "diff mannequin.glb today.glb --json");
        QCOMPARE(changed.exitCode, 0);
        const QJsonValue json = changed.json();
        QVERIFY(json["motion"].toArray().size() == 1 && json["meshes"].toArray().size() == 1);
        QVERIFY(json["motion"][0]["clip"] == "Run" && json["motion"][0]["bone"] == "upperarm.l");
        CHECK_WITHIN(json["motion"][0]["degrees"].toDouble(), 46, 0.01);
        QVERIFY(json["motion"][0]["distance"].toDouble() > 0.2 && json["motion"][0]["time"].isDouble());
        QCOMPARE(json["meshes"][0]["name"], "Eyes");
        CHECK_WITHIN(json["meshes"][0]["distance"].toDouble(), 0.0098, 2e-4);
        CHECK_CONTAINS(run(folder, "diff mannequin.glb today.glb").out, "Motion changed: Run");

        const QJsonValue same = run(folder, "diff today.glb today.glb --json").json();
        QVERIFY(same["motion"] == QJsonArray() && same["meshes"] == QJsonArray());
        QVERIFY(!run(folder, "diff mannequin.glb brute.glb --json").json()["not_compared"].toArray().empty());
    }

    static void checkEnforcesABudget() {
        const Folder folder;
        Model model = armPlan().build();
        model.images = {std::make_shared<const Image>(Image{1024, 512, std::vector<std::uint8_t>(2 << 20, 255)})};
        model.materials.emplace_back().texture(TextureRole::normal).image = 0;
        model.meshes[0].primitives[0].material = 0;
        model.meshes[0].primitives[0].uvSets = {std::vector<glm::vec2>(9)};
        save(folder, model);
        QCOMPARE(run(folder, "check rig.glb --budget bones=3 --budget texture-memory=3").exitCode, 0);
        const Outcome over = run(folder, "check rig.glb --budget texture-memory=2");
        QCOMPARE(over.exitCode, 1);
        CHECK_CONTAINS(over.out, "3 MiB of textures, over the budget of 2");

        folder.write("tight.rigscope", R"({"format": "rigscope-workspace", "version": 3, "character": "rig.glb",
                                           "budget": {"bones": 2}})");
        CHECK_CONTAINS(run(folder, "check tight.rigscope").out, "3 bones, over the budget of 2");
        QCOMPARE(run(folder, "check tight.rigscope --budget bones=3").exitCode, 0);
        for (const char* bad : {"bone=3", "bones", "bones=many", "bones=-1"})
            QCOMPARE(run(folder, QString("check rig.glb --budget ") + bad).exitCode, 2);
    }

    static void notesStayTextInTheReport() {
        const Folder folder;
        RigPlan plan = armPlan();
        plan.clips[0].first = "<i>Bend";
        save(folder, plan.build());
        folder.write("notes.rigscope", R"({"format": "rigscope-workspace", "version": 3, "character": "rig.glb",
            "review": {"marks": [{"clip": {"file": "rig.glb", "name": "<i>Bend"}, "mark": "redo"}],
                       "notes": [{"text": "<script>x & y</script>", "bone": "elbow", "time": 0.5,
                                  "clip": {"file": "rig.glb", "name": "<i>Bend"}},
                                 {"text": "Gone", "bone": "<u>tail", "clip": {"file": "rig.glb", "name": "Lost"}}]}})");
        QCOMPARE(run(folder, "check notes.rigscope --html report.html").exitCode, 0);
        const QString page = QString::fromStdString(must(readFile(folder / "report.html")));
        QVERIFY(page.contains("&#60;script&#62;x &#38; y") && page.contains("Redo (1):</b> &#60;i&#62;Bend"));
        QVERIFY(!page.contains("<script") && !page.contains("<i>") && !page.contains("<u>"));
        QVERIFY(page.contains("Gone"));
        QCOMPARE(page.count("width=\"400\""), 2);
    }
};

const Suite reviewCommandSuite = suiteOf<ReviewCommandTest>("review_command");

} // namespace
} // namespace rigscope::test

#include "review_command_test.moc"
