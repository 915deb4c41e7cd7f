#include "engine/core/bone_list.h"
#include "engine/core/files.h"
#include "engine/core/text.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

namespace rigscope::test {
namespace {

class TextTest : public QObject {
    Q_OBJECT

private slots:
    static void controlCharactersAreSpelledOut() {
        QCOMPARE(printable("a\x1b[31m\n\xff é\u202e\u202c"), "a\\x1b[31m\\x0a\\xff é\\u202e\\u202c");
    }

    static void editDistanceCountsASwapAsOne() {
        QCOMPARE(editDistance("kitten", "sitting"), 3);
        QCOMPARE(editDistance("hand", "hnad"), 1);
        QCOMPARE(editDistance("", "abc"), 3);
    }

    static void boneListsReadTheSameHoweverTheyWereSaved() {
        using namespace std::string_literals;
        const std::vector<std::string> expected = {"é r", "b"};
        for (const std::string& bytes :
             {"é r\nb"s, "\xEF\xBB\xBFé r\r\n\r\n  b \r\n"s, "é r\rb\r"s, "\xE9 r\nb\nb\n"s,
              "# sockets\n\"é r\",\nb;\n"s, "\xFF\xFE\xE9\0 \0r\0\r\0\n\0b\0"s, "\xFE\xFF\0\xE9\0 \0r\0\n\0b"s})
            QCOMPARE(parseBoneList(bytes), expected);
    }

    static void writingReplacesTheFileAndLeavesNothingElse() {
        const Folder folder;
        const std::filesystem::path file = folder.write("a.txt", "old");
        create_symlink(file, folder / "link.txt");
        must(writeFileAtomically(folder / "link.txt", "new"));
        QCOMPARE(must(readFile(file)), "new");
        QVERIFY(is_symlink(folder / "link.txt"));
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
        CHECK_CONTAINS(failure(writeFileAtomically(folder / "no/such/a.txt", "")), "a.txt: cannot be written");
    }

    static void aPipeIsRefusedWithoutBlocking() {
        const Folder folder;
        QCOMPARE(mkfifo((folder / "pipe").c_str(), 0600), 0);
        CHECK_CONTAINS(failure(readFile(folder / "pipe")), "not a regular file");
        CHECK_CONTAINS(failure(writeFileAtomically(folder / "pipe", "")), "not a regular file");
    }
};

const Suite textSuite = suiteOf<TextTest>("text");

} // namespace
} // namespace rigscope::test

#include "text_test.moc"
