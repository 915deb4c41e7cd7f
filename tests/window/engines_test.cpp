#include "tests/support/driver.h"
#include "tests/support/faulty_rig.h"

#include <QCheckBox>
#include <QSettings>

namespace rigscope::test {
namespace {

std::string captionsOf(const Driver& driver) {
    std::ignore = driver.screenshot();
    QStringList texts;
    for (const Picture::Caption& caption : driver.viewport().picture().captions) texts << caption.text;
    return texts.join(' ').toStdString();
}

/// Returns the cell's text.
std::string clickCell(const Driver& driver, int row, int column) {
    const auto& table = driver.find<QTreeView>("verdicts");
    const QModelIndex cell = table.model()->index(row, column);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
    return cell.data().toString().toStdString();
}

class EnginesTest : public QObject {
    Q_OBJECT

private slots:
    static void aClickOnAVerdictShowsTheWorstMoment() {
        const Folder folder;
        const Driver driver({folder.write("rig.glb", faultyRig(1, {Fault::channelEndsEarly}))});
        for (const char* action : {"Check for raylib", "Check for three.js"}) driver.trigger(action);
        driver.press(Qt::Key_V);
        QCOMPARE(clickCell(driver, 0, 2), "same");
        CHECK_CONTAINS(captionsOf(driver), "three.js: the same");
        QVERIFY(!driver.viewport().picture().frame.figures.at(1).paint);

        CHECK_CONTAINS(clickCell(driver, 0, 1), "differs");
        QVERIFY(driver.editor.playback.time() >= 0.5 && !driver.editor.playback.isPlaying());
        CHECK_CONTAINS(driver.find<QLabel>("verdictCause").text().toStdString(), "'armL'");
        CHECK_CONTAINS(captionsOf(driver), " m off");
        // The third triangle is the left arm's, and the last the leg's.
        const std::vector<float>& lit = driver.viewport().picture().frame.figures.at(1).paint->values[0][0];
        QVERIFY(lit[6] == 1 && lit.back() == 0);
    }

    static void aCrashIsSaidInPlaceOfAPicture() {
        const Folder folder;
        const Driver driver({folder.write("rig.glb", faultyRig(1, {Fault::rootWithoutParent}))});
        driver.trigger("raylib");
        CHECK_CONTAINS(captionsOf(driver), "raylib crashes if the first joint has no parent");
        QCOMPARE(driver.viewport().picture().frame.figures.size(), 1);
    }

    static void theQuestionGoesAwayWhenEnginesAreChosenElsewhere() {
        const Folder folder;
        QSettings().clear();
        const Driver driver({folder.write("rig.glb", faultyRig(1, {}))}, true);
        CHECK_CONTAINS(driver.notices(), "Which engines");
        driver.trigger("Choose Engines");
        driver.find<QCheckBox>("godot").click();
        driver.clickButton("OK");
        QCOMPARE(driver.notices(), "");
    }

    static void enginesAreAskedForOnceAndRemembered() {
        const Folder folder;
        const Paths rig = {folder.write("rig.glb", faultyRig(1, {}))};
        QSettings().clear();
        {
            const Driver driver(rig, true);
            CHECK_CONTAINS(driver.notices(), "Which engines");
            driver.clickButton("Choose Engines…");
            driver.find<QCheckBox>("godot").click();
            driver.clickButton("OK");
            QCOMPARE(driver.editor.problems.verdicts().at(0).engine.name, "godot");
        }
        const Driver driver(rig, true);
        QCOMPARE(driver.notices(), "");
        QCOMPARE(driver.editor.workspace().engines, std::vector<std::string>{"godot"});
        QVERIFY(!driver.editor.document.isModified());
    }
};

const Suite enginesSuite = suiteOf<EnginesTest>("engines");

} // namespace
} // namespace rigscope::test

#include "engines_test.moc"
