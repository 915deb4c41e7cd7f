#include "engine/core/draft_file.h"
#include "tests/commands/program.h"

#include <set>

namespace rigscope::test {
namespace {

/// Runs a line of shell in the folder, with the program as $0.
Outcome runInShell(const Folder& folder, const QString& line) {
    return runCommand({"/usr/bin/env", "-C", folder.path().c_str(), "MESA_SHADER_CACHE_DISABLE=true", "sh", "-c", line,
                       RIGSCOPE_PROGRAM});
}

std::set<std::filesystem::path> entriesOf(const Folder& folder) {
    return {std::filesystem::directory_iterator(folder.path()), {}};
}

class DataLossTest : public QObject {
    Q_OBJECT

private slots:
    static void aWriteThatFailsOrIsKilledLeavesTheGoodFileAndNothingElse() {
        const Folder folder;
        copySample(folder);
        const QString walk = "render mannequin.glb --clip Walk --frames 8 --size 320x240 ";
        for (const auto& [command, output] : {std::pair(walk + "-o old.gif", "old.gif"),
                                              {walk + "-o old.mp4", "old.mp4"},
                                              {walk + "--sequence -o old.png", "old_0001.png"},
                                              {"export mannequin.glb -o old.glb", "old.glb"}}) {
            folder.write(output, "good");
            const std::set<std::filesystem::path> before = entriesOf(folder);
            // Past the limit on a file's size a write fails as on a full disk. Unless ignored, its signal kills.
            const Outcome full = runInShell(folder, "trap '' XFSZ; ulimit -f 4; exec \"$0\" " + command);
            QCOMPARE(full.exitCode, 2);
            CHECK_CONTAINS(full.err, "old");
            QVERIFY(runInShell(folder, "ulimit -c 0; ulimit -f 4; exec \"$0\" " + command).exitCode != 0);
            QCOMPARE(must(readFile(folder / output)), "good");
            QVERIFY(entriesOf(folder) == before);
        }
    }

    static void anAbandonedDraftIsRemovedAndALiveOneIsNot() {
        const Folder folder;
        copySample(folder);
        DraftFile live(folder / "live.txt");
        must(live.append("whole"));
        const std::filesystem::path abandoned = folder.write(".rigscope-1-0.tmp", "half");
        QCOMPARE(run(folder, "export mannequin.glb -o new.glb").exitCode, 0);
        QVERIFY(!exists(abandoned));
        must(live.commit());
        QCOMPARE(must(readFile(folder / "live.txt")), "whole");
    }

    static void aReportThatCannotBePrintedFails() {
        const Folder folder;
        copySample(folder);
        for (const char* command : {"check mannequin.glb", "check mannequin.glb --junit",
                                    "pose mannequin.glb --vertices --json", "--version"}) {
            const Outcome outcome = runInShell(folder, QString("\"$0\" %1 >/dev/full").arg(command));
            QCOMPARE(outcome.exitCode, 2);
            QVERIFY(!outcome.err.empty());
        }
    }
};

const Suite dataLossSuite = suiteOf<DataLossTest>("data_loss");

} // namespace
} // namespace rigscope::test

#include "data_loss_test.moc"
