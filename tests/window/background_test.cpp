#include "tests/support/driver.h"
#include "widgets/document/saving.h"

#include <future>

namespace rigscope::test {
namespace {

/// Keeps a task busy until it goes out of scope, so that what is asked for meanwhile has to wait.
struct Holdup {
    explicit Holdup(BackgroundTask& task) {
        task.enqueue("Waiting", [released = release.get_future().share()] {
            return [released](const Progress&) {
                released.wait();
                return [] {};
            };
        });
    }

    std::promise<void> release;
};

class BackgroundTest : public QObject {
    Q_OBJECT

private slots:
    static void aSecondExportWaitsForTheFirst() {
        const Folder folder;
        Driver driver({save(folder, armPlan().build())});
        {
            const Holdup holdup(driver.editor.exporting);
            for (const char* name : {"first.glb", "no/such/folder.glb", "third.glb"})
                exportFile(
                    driver.editor,
                    [scene = driver.editor.document.scene(), file = folder / name](const Progress&) {
                        return exportGlb(scene, {}, file);
                    },
                    folder / name);
        }
        driver.settle();
        QVERIFY(exists(folder / "first.glb") && exists(folder / "third.glb"));
        for (const char* said : {"Exported first.glb", "folder.glb: cannot be written", "Exported third.glb"})
            CHECK_CONTAINS(driver.notices(), said);
    }

    static void aSecondDropWaitsForTheFirstAndSeesItsResult() {
        const Folder folder;
        Driver driver;
        RigPlan bare = armPlan();
        bare.clips.clear();
        {
            const Holdup holdup(driver.editor.loading);
            for (const Model& model : {bare.build("hero.glb"), armPlan().build("a.glb"), armPlan().build("b.glb")})
                openFiles(driver.editor, {save(folder, model)},
                          {[](const std::function<void()>& replace) { replace(); }, true});
        }
        driver.settle();
        QVERIFY(driver.editor.workspace().files() == Paths({folder / "hero.glb", folder / "a.glb", folder / "b.glb"}));
    }

    static void aSecondDropWaitsForTheQuestionAboutUnsavedEdits() {
        const Folder folder;
        Driver driver;
        std::function<void()> answer;
        const ConfirmReplace askLater = [&](const std::function<void()>& replace) { answer = replace; };
        openFiles(driver.editor, {save(folder, armPlan().build("hero.glb"))}, {askLater});
        addClipFiles(driver.editor, {save(folder, armPlan().build("a.glb"))});
        QTRY_VERIFY_WITH_TIMEOUT(answer != nullptr, 60'000);
        QTest::qWait(200);
        std::exchange(answer, {})();
        driver.settle();
        QVERIFY(driver.editor.workspace().files() == Paths({folder / "hero.glb", folder / "a.glb"}));
    }

    static void anExceptionInAJobOrItsResultIsANotice() {
        Driver driver;
        driver.editor.loading.start(
            "Opening x", [](const Progress&) -> std::function<void()> { throw std::range_error("in the job"); });
        driver.settle();
        CHECK_CONTAINS(driver.notices(), "Opening x failed: in the job");
        driver.editor.loading.start("Opening y",
                                    [](const Progress&) { return [] { throw std::range_error("afterwards"); }; });
        driver.settle();
        CHECK_CONTAINS(driver.notices(), "Opening y failed: afterwards");
    }

    static void anExceptionInDrawingIsShownAndTheNextFrameIsDrawn() {
        struct FaultyStage : Stage {
            using Stage::Stage;
            Picture compose() override { return fails ? throw std::range_error("no picture") : Stage::compose(); }
            bool fails = false;
        };
        Driver driver;
        Viewport::Stages stages;
        auto& stage = dynamic_cast<FaultyStage&>(*(stages[Mode().name] = std::make_unique<FaultyStage>(driver.editor)));
        Viewport viewport(driver.editor, std::move(stages));
        std::ignore = viewport.grabFramebuffer();
        for (const bool fails : {true, false}) {
            stage.fails = fails;
            std::ignore = viewport.grabFramebuffer();
            QCOMPARE(viewport.failure(), fails ? "Cannot draw mannequin.glb: no picture" : "");
        }
    }

    static void editsMadeWhileOneIsDerivedAllArrive() {
        const Folder folder;
        Driver driver({save(folder, strollPlan().build())});
        Document& document = driver.editor.document;
        const Character* before = &document.character();
        document.edit("First", [](Workspace& w) { w.motion.rootMode = RootMode::inPlace; });
        document.edit("Second", [](Workspace& w) { w.requiredBones = {"hips"}; });
        QVERIFY(document.isDeriving() && &document.character() == before);
        QCOMPARE(driver.editor.workspaceToSave().requiredBones.size(), 1);
        driver.settle();
        QVERIFY(document.workspace() == document.latestWorkspace() && document.history().count() == 2);
        CHECK_NEAR(positionOf(document.character().skeleton(), document.character().clips.at(1), 2, "hips"),
                   glm::vec3(0, 1, 0));
    }

    static void theHistoryKeepsNoModelAlive() {
        const Folder folder;
        RigPlan plan = armPlan();
        Driver driver({save(folder, plan.build()), save(folder, plan.build("second.glb"))});
        Document& document = driver.editor.document;
        const std::filesystem::path clipFile = document.workspace().clipFiles.at(0).file;
        const std::weak_ptr<const Model> character = document.character().model;
        const std::weak_ptr<const Model> removed = modelOf(document.scene().files, clipFile);
        document.edit("Remove", [&](Workspace& w) { w.removeClipFile(clipFile); });
        plan.clips.pop_back();
        save(folder, plan.build(document.workspace().character.filename()));
        driver.waitUntil([&] { return document.character().clips.size() == 1 && removed.expired(); });
        // The version before a reload is kept to compare with.
        driver.trigger("Stop Comparing");
        driver.waitUntil([&] { return character.expired(); });
        driver.trigger("Undo");
        QCOMPARE(document.character().clips.names(), std::vector<std::string>({"Bend", "Bend", "Rise"}));
    }
};

const Suite backgroundSuite = suiteOf<BackgroundTest>("background");

} // namespace
} // namespace rigscope::test

#include "background_test.moc"
