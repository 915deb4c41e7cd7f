#include "tests/support/driver.h"
#include "widgets/document/sample_files.h"

#include <QClipboard>

namespace rigscope::test {
namespace {

glm::mat4 propWorld(const Driver& driver) {
    std::ignore = driver.screenshot();
    return driver.viewport().picture().frame.figures.at(1).world;
}

QPoint pointOn(const Driver& driver, int handle, double fraction) {
    std::ignore = driver.screenshot();
    const std::vector<glm::vec2> outline = must(driver.viewport().input().gizmo()).outline(handle);
    const glm::vec2 point = outline.size() == 2
                                ? glm::mix(outline[0], outline[1], fraction)
                                : outline.at(static_cast<std::size_t>(static_cast<double>(outline.size()) * fraction));
    return QPointF(point.x, point.y).toPoint();
}

class AttachTest : public QObject {
    Q_OBJECT

private slots:
    static void aPropIsDroppedDraggedUndoneSavedAndFoundAgain() {
        const Folder folder;
        glm::mat4 adjusted(1);
        {
            Driver driver;
            driver.clickRow("clips", "Wave");
            driver.press(Qt::Key_Home);
            for (const Qt::Key key : {Qt::Key_S, Qt::Key_1}) driver.press(key);
            driver.clickButton("Attach");
            const QImage bare = driver.screenshot();
            driver.drop({sampleFiles().sword}, driver.viewport(), driver.pixelOf("hand.r"));
            QCOMPARE(driver.editor.workspace().attachments.at(0).bone, "hand.r");
            QVERIFY(driver.screenshot() != bare);
            const glm::mat4 dropped = propWorld(driver);
            CHECK_NEAR(dropped,
                       must(modelTransform(driver.editor.character().skeleton(), driver.editor.pose(), "hand.r")));

            driver.trigger("World Axes");
            const QPoint handle = pointOn(driver, 0, 0.7);
            Driver::drag(driver.viewport(), handle, handle + QPoint(50, 20));
            adjusted = propWorld(driver);
            const Camera& camera = driver.editor.view.camera();
            const float metres =
                50 * camera.viewHeightAt(camera.target) / static_cast<float>(driver.viewport().height());
            CHECK_WITHIN(originOf(adjusted) - originOf(dropped), glm::vec3(metres, 0, 0), 1e-4);

            driver.press(Qt::Key_Z, Qt::ControlModifier);
            CHECK_NEAR(propWorld(driver), dropped);
            driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
            CHECK_NEAR(propWorld(driver), adjusted);
            driver.press(Qt::Key_S, Qt::ControlModifier);
            driver.chooseFile(folder / "armed.rigscope");
            QVERIFY(!driver.editor.document.isModified());
        }
        const Driver driver({folder / "armed.rigscope"});
        driver.press(Qt::Key_Home);
        QCOMPARE(driver.editor.playback.clip()->name(), "Wave");
        QVERIFY(driver.editor.view.camera().orthographic);
        CHECK_NEAR(propWorld(driver), adjusted);
    }

    static void aPropGoesOnTheSelectedSocketAndDeleteActsOnlyInThisMode() {
        const Driver driver;
        driver.clickButton("Attach");
        driver.clickRow("bones", "head");
        driver.trigger("Add Socket");
        driver.trigger("Add Prop");
        driver.chooseFile(sampleFiles().sword);
        const std::vector<Attachment>& attachments = driver.editor.workspace().attachments;
        QCOMPARE(attachments.size(), 1);
        QVERIFY(attachments[0].bone == "head" && attachments[0].file == sampleFiles().sword);

        driver.clickButton("Preview");
        driver.press(Qt::Key_Delete);
        QCOMPARE(driver.editor.workspace().attachments.size(), 1);
        driver.clickButton("Attach");
        driver.press(Qt::Key_Delete);
        QVERIFY(driver.editor.workspace().attachments.empty());
    }

    static void theGizmoTurnsScalesAndSnaps() {
        const Driver driver;
        driver.press(Qt::Key_Home);
        driver.clickButton("Attach");
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_E}) driver.press(key);
        driver.trigger("Snap");
        const Transform& placement = driver.editor.workspace().placement;
        // Along the ring by 0.8 of its radius: 46 degrees, which snaps to 45.
        const QPoint center = driver.pixelOf("root");
        Driver::drag(driver.viewport(), center + QPoint(57, -57), center + QPoint(57 - 45, -57 - 45));
        CHECK_NEAR(placement.rotation, aboutZ(45));
        driver.trigger("Reset Transform");
        driver.press(Qt::Key_R);
        Driver::drag(driver.viewport(), pointOn(driver, 1, 0.5), pointOn(driver, 1, 1));
        CHECK_NEAR(placement.scale, glm::vec3(1, 1.5F, 1));
        driver.type("Position z", "-0,25\n");
        CHECK_NEAR(placement.translation, glm::vec3(0, 0, -0.25F));
    }

    static void anUnknownBoneTurnsRedAndIsKeptButNotDrawn() {
        const Driver driver;
        driver.trigger("Show the Attachment Example");
        driver.settle();
        driver.type("bone", "Hand_L");
        QVERIFY(driver.find<QLineEdit>("bone").property("invalid").toBool());
        QTest::keyClick(&driver.find<QLineEdit>("bone"), Qt::Key_Return);
        driver.settle();
        QCOMPARE(driver.editor.workspace().attachments.at(0).bone, "Hand_L");
        CHECK_CONTAINS(driver.rows("problems").join("").toStdString(), "There is no bone 'Hand_L'");
        std::ignore = driver.screenshot();
        QCOMPARE(driver.viewport().picture().frame.figures.size(), 1);
        driver.clickButton("hand.l");
        QVERIFY(driver.rows("problems").empty() && !driver.find<QLineEdit>("bone").property("invalid").toBool());
    }

    static void attachmentsAreMirroredDuplicatedCopiedAndRemoved() {
        const Driver driver;
        driver.trigger("Add Socket");
        driver.type("Position x", "0.5\n");
        driver.trigger("Mirror Attachment");
        driver.trigger("Duplicate Attachment");
        const std::vector<Attachment>& attachments = driver.editor.workspace().attachments;
        QCOMPARE(attachments.size(), 3);
        QVERIFY(attachments[0].bone == "grip.r" && attachments[2].bone == "grip.l");
        driver.trigger("Copy Grip for three.js");
        CHECK_CONTAINS(QApplication::clipboard()->text().toStdString(), "new THREE.Vector3(-0.5, 0, 0)");
        for (int i = 0; i < 3; ++i) driver.trigger("Remove Attachment");
        QCOMPARE(driver.rows("attachments"), QStringList{"Character"});
    }
};

const Suite attachSuite = suiteOf<AttachTest>("attach");

} // namespace
} // namespace rigscope::test

#include "attach_test.moc"
