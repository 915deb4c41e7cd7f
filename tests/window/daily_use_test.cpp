#include "tests/support/driver.h"
#include "widgets/theme.h"

#include <QClipboard>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QMenuBar>
#include <QPlainTextEdit>

namespace rigscope::test {
namespace {

class DailyUseTest : public QObject {
    Q_OBJECT

private slots:
    static void theKeysStepThroughAFolderAndOverABrokenFile() {
        const Folder folder;
        for (const char* name : {"hero10.glb", "Hero9.glb"}) save(folder, armPlan().build(name));
        folder.write("hero9b.glb", "");
        folder.write("notes.txt", "no model");
        const Driver driver({folder / "Hero9.glb"});
        driver.press(Qt::Key_PageDown);
        CHECK_CONTAINS(driver.notices(), "hero9b.glb: the file is empty");
        driver.press(Qt::Key_PageDown);
        QCOMPARE(driver.editor.workspace().character, folder / "hero10.glb");
        CHECK_CONTAINS(driver.notices(), "3 of 3");
        driver.press(Qt::Key_PageDown);
        QCOMPARE(driver.editor.workspace().character, folder / "Hero9.glb");
        driver.press(Qt::Key_PageUp);
        QCOMPARE(driver.editor.workspace().character, folder / "hero10.glb");

        driver.clickRow("clips", "Bend");
        driver.press(Qt::Key_PageDown);
        QCOMPARE(driver.editor.playback.clip()->name(), "Rise");
        driver.press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(driver.editor.workspace().character, folder / "Hero9.glb");
    }

    static void typingAfterAClickReplacesANumber() {
        const Driver driver;
        driver.clickButton("Blend");
        const auto& field = driver.find<QDoubleSpinBox>("Fade Length");
        QTest::mouseClick(driver.window.windowHandle(), Qt::LeftButton, {}, field.mapTo(&driver.window, QPoint(8, 8)));
        for (const Qt::Key key : {Qt::Key_2, Qt::Key_Return}) driver.press(key);
        CHECK_NEAR(driver.editor.workspace().blend.transition.length, 2.0);
    }

    static void aNarrowWindowKeepsItsPanelsInEveryMode() {
        Driver driver;
        driver.window.resize(1280, 690);
        driver.waitUntil([&] { return driver.window.width() == 1280; });
        driver.trigger("Reset Layout");
        const int before = driver.viewport().width();
        for (const char* mode : {"Attach", "Crowd", "Blend", "Preview"}) {
            driver.clickButton(mode);
            QCOMPARE(driver.viewport().width(), before);
        }
    }

    static void aLongNoticeIsCutAndCanBeReadInFull() {
        Driver driver;
        driver.editor.notices.post({Severity::warning, "one\ntwo\nthree\n<b>four</b>"});
        QVERIFY(driver.notices().find("four") == std::string::npos);
        driver.clickButton("Details");
        QVERIFY(driver.find<QPlainTextEdit>("noticeDetails").toPlainText().endsWith("<b>four</b>"));
    }

    static void eachClipGetsItsOwnThumbnail() {
        Driver driver;
        driver.press(Qt::Key_Space);
        driver.trigger("Clip Thumbnails");
        ClipThumbnails& thumbnails = driver.editor.thumbnails;
        driver.waitUntil([&] { return !thumbnails.of(1).isNull() && !thumbnails.of(4).isNull(); });
        QVERIFY(thumbnails.of(1) != thumbnails.of(4));
        const QImage shown =
            driver.find<QTreeView>("clips").currentIndex().data(Qt::DecorationRole).value<QIcon>().pixmap(30).toImage();
        QVERIFY(shown.pixelColor(15, 11).alpha() > 200 && shown.pixelColor(0, 0).alpha() == 0);
    }

    static void screenshotsAreCopiedAndSaved() {
        const Folder folder;
        const Driver driver;
        driver.press(Qt::Key_Space);
        const QSize size = driver.viewport().size();
        const QPoint spine = driver.pixelOf("spine");
        driver.press(Qt::Key_F12, Qt::ShiftModifier);
        const QImage copied = QApplication::clipboard()->image();
        QCOMPARE(copied.size(), size);
        QCOMPARE(copied.pixelColor(1, 1), QColor(0x27, 0x2A, 0x31));

        driver.trigger("Dismiss");
        driver.trigger("Transparent Screenshots");
        driver.press(Qt::Key_F12);
        driver.chooseFile(folder / "shot.png");
        const QImage saved((folder / "shot.png").c_str());
        QCOMPARE(saved.pixelColor(1, 1).alpha(), 0);
        QCOMPARE(saved.pixelColor(spine).alpha(), 255);
        CHECK_WITHIN(saved.pixelColor(spine).lightness(), copied.pixelColor(spine).lightness(), 2);
    }

    static void theLightThemeIsReadableAndRemembered() {
        {
            const Driver driver;
            driver.trigger("Light Theme");
            QVERIFY(driver.find<QWidget>("timeline").grab().toImage().pixelColor(2, 60).lightness() > 220);
            QVERIFY(driver.screenshot().pixelColor(1, 1).lightness() > 220);
            for (const glm::vec4& color : {colors::left, colors::right, colors::middle, colors::selected})
                QVERIFY(qGray(theme::color(color).rgb()) < 145);
        }
        theme::apply(false);
        const Driver driver({}, true);
        QVERIFY(theme::isLight());
        driver.trigger("Light Theme");
        QVERIFY(driver.screenshot().pixelColor(1, 1).lightness() < 60);
    }

    static void theRulerAndTheChannelsShow() {
        const Driver driver;
        driver.press(Qt::Key_Space);
        driver.press(Qt::Key_1);
        const QImage plain = driver.screenshot();
        driver.press(Qt::Key_Y);
        // The height's label stands to the left of the top of the head.
        const QPoint besideHead = driver.pixelOf("head") - QPoint(200, 60);
        QVERIFY(!hasHue(plain, besideHead, colors::selected, 120) &&
                hasHue(driver.screenshot(), besideHead, colors::selected, 120));
        driver.press(Qt::Key_3, Qt::AltModifier);
        QVERIFY(driver.screenshot().pixelColor(driver.pixelOf("spine")).blue() > 230);
    }

    static void f1ListsTheShortcutsAndEveryMenuFitsASmallScreen() {
        const Driver driver;
        driver.press(Qt::Key_F1);
        QStringList texts;
        for (const QLabel* text : driver.find<QDialog>("shortcuts").findChildren<QLabel*>()) texts << text->text();
        for (const char* pair : {"Next Model in Folder|PgDown", "Crowd Mode|Ctrl+5", "Undo|Ctrl+Z", "Zoom|Wheel"})
            QVERIFY2(texts.join('|').contains(pair), pair);
        for (const QMenu* menu : driver.window.findChildren<QMenu*>())
            QVERIFY2(menu->sizeHint().height() < 690, qPrintable(menu->title()));
    }

    static void openingAndClosingLeavesNoGlObjectsBehind() {
        const Driver driver;
        std::vector<int> objects;
        for (int cycle = 0; cycle < 4; ++cycle) {
            driver.trigger("Show the Attachment Example");
            driver.clickButton("Crowd");
            driver.waitUntil([&] { return !driver.editor.crowd.frames().empty(); });
            const int open = Renderer::liveObjects();
            driver.trigger("Close");
            driver.waitUntil([&] { return driver.screenshot().width() > 0 && Renderer::liveObjects() < open; });
            objects.push_back(Renderer::liveObjects());
        }
        // Shader variants are kept, and another level of detail may bring one.
        QVERIFY(objects.back() <= objects.front() + 2);
    }
};

const Suite dailyUseSuite = suiteOf<DailyUseTest>("daily_use");

} // namespace
} // namespace rigscope::test

#include "daily_use_test.moc"
