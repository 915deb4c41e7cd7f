#include "engine/core/files.h"
#include "tests/commands/program.h"
#include "tests/support/fixtures.h"

#include <QImage>

namespace rigscope::test {
namespace {

/// The codec, the size and the number of frames, as ffprobe finds them.
QString probed(const std::filesystem::path& file) {
    QProcess probe;
    probe.start("ffprobe", {"-v", "error", "-count_frames", "-show_entries",
                            "stream=codec_name,width,height,nb_read_frames", "-of", "csv=p=0", file.c_str()});
    probe.waitForFinished();
    return probe.readAllStandardOutput().trimmed();
}

class SharingTest : public QObject {
    Q_OBJECT

private slots:
    static void aClipBecomesAGifOrAVideo() {
        const Folder folder;
        save(folder, armPlan().build());
        QCOMPARE(run(folder, "render rig.glb --clip Bend --skeleton --size 65x48 -o \"-a b:.gif\"").err, "");
        QCOMPARE(probed(folder / "-a b:.gif"), "gif,65,48,25");
        QCOMPARE(run(folder, "render rig.glb --clip Rise --size 65x48 --fps 10 --json -o a.mp4").json()["frames"], 20);
        QCOMPARE(probed(folder / "a.mp4"), "h264,66,48,20");
    }

    static void aSequenceHasThePosesOfSinglePictures() {
        const Folder folder;
        folder.write(
            "w.rigscope",
            R"({"format": "rigscope-workspace", "version": 1, "character": "rig.glb", "camera": {"distance": 9}})");
        save(folder, armPlan().build());
        const QString common =
            "render w.rigscope --clip Bend --blend Rise --skeleton --size 64x48 --background transparent ";
        QCOMPARE(run(folder, common + "--sequence --frames 4 --json -o f.png").json()["files"][3], "f_0004.png");
        QCOMPARE(run(folder, common + "--time 0.75 -o single.png").exitCode, 0);
        const QImage last((folder / "f_0004.png").c_str());
        QCOMPARE(last, QImage((folder / "single.png").c_str()));
        QVERIFY(last != QImage((folder / "f_0001.png").c_str()) && last.pixelColor(0, 0).alpha() == 0);
    }

    static void aRecordingFromALaterTimeIsShorterAndNamesStaleFrames() {
        const Folder folder;
        save(folder, armPlan().build());
        const QString common = "render rig.glb --clip Bend --sequence --fps 4 --size 32x32 --json -o f.png ";
        QCOMPARE(run(folder, common).json()["frames"], 4);
        const QJsonValue later = run(folder, common + "--time 0.5").json();
        QCOMPARE(later["frames"], 2);
        QCOMPARE(later["warnings"][0]["file"], "f_0003.png");
        QCOMPARE(run(folder, "render rig.glb --turntable --fps 2 --size 32x32 -o turn.mp4").err, "");
        QCOMPARE(probed(folder / "turn.mp4"), "h264,32,32,8");
    }

    static void aStopSignalLeavesNoFileEvenWhileFfmpegFinishes() {
        const Folder folder;
        save(folder, armPlan().build());
        permissions(folder.write("ffmpeg", "#!/bin/sh\ncat >/dev/null\nkill -TERM $PPID\nexec sleep 100\n"),
                    std::filesystem::perms::owner_all);
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", folder.path().c_str() + (':' + path));
        const Outcome stopped = run(folder, "render rig.glb --clip Bend --frames 2 --size 32x32 -o a.gif");
        qputenv("PATH", path);
        QCOMPARE(stopped.exitCode, 2);
        CHECK_CONTAINS(stopped.err, "a.gif: it was cancelled");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
    }

    static void withoutFfmpegItSaysWhatToDo() {
        const Folder folder;
        save(folder, armPlan().build());
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", folder.path().c_str());
        const Outcome absent = run(folder, "render rig.glb --clip Bend -o a.gif");
        permissions(folder.write("ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n"),
                    std::filesystem::perms::owner_all);
        const Outcome broken = run(folder, "render rig.glb --clip Bend -o a.gif");
        qputenv("PATH", path);
        QCOMPARE(absent.exitCode, 2);
        CHECK_CONTAINS(absent.err, "needs ffmpeg, which is not installed");
        QCOMPARE(broken.exitCode, 2);
        CHECK_CONTAINS(broken.err, "a.gif: ffmpeg failed: Unknown encoder");
        QVERIFY(!exists(folder / "a.gif"));
    }

    static void requestsThatMakeNoSenseAreExplained() {
        const Folder folder;
        save(folder, armPlan().build());
        for (const auto& [arguments, cause] :
             {std::pair("render rig.glb -o a.gif", "nothing would move"),
              {"render rig.glb --turntable -o a.png", "--sequence"},
              {"render rig.glb --turntable --size 8000x8000 -o a.gif", "15 frames, not 100"},
              {"render rig.glb --clip Bend --sheet -o a.gif", ".png"},
              {"check rig.glb --html rig.glb", ".html"},
              {"check rig.glb --json --html", "needs a file"}}) {
            const Outcome refused = run(folder, arguments);
            QCOMPARE(refused.exitCode, 2);
            CHECK_CONTAINS(refused.err, cause);
        }
    }

    static void theReportHasPicturesAndKeepsNamesAsText() {
        const Folder folder;
        RigPlan plan = bipedPlan();
        plan.node("head").name = plan.node("spine").name = "<script>alert(1)</script>";
        plan.node("hand.l").rest.scale.x = -1;
        save(folder, plan.build("<img src=x>.glb"));
        folder.write("broken.glb", "");
        QCOMPARE(run(folder, "check . --html report.html").exitCode, 2);

        const QString page = must(readFile(folder / "report.html")).c_str();
        QVERIFY(!page.contains("<script") && !page.contains("<img src=x"));
        QVERIFY(page.contains("&#60;script&#62;alert(1)") && page.contains("duplicate-name") &&
                page.contains("unreadable-file"));
        const QStringList sources = page.split(QString(" src=") + '\x22').mid(1);
        QVERIFY(sources.size() >= 2);
        for (const QString& source : sources) {
            QVERIFY(source.startsWith("data:image/png;base64,"));
            const QImage picture =
                QImage::fromData(QByteArray::fromBase64(source.section(',', 1).section('\x22', 0, 0).toLatin1()));
            QVERIFY(picture.width() >= 200 && picture.pixel(0, 0) != picture.pixel(100, 150));
        }
        CHECK_CONTAINS(run(folder, "check broken.glb --html").out, "</html>");
    }
};

const Suite sharingSuite = suiteOf<SharingTest>("sharing");

} // namespace
} // namespace rigscope::test

#include "sharing_test.moc"
