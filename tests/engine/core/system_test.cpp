#include "engine/core/child_process.h"
#include "engine/core/draft_file.h"
#include "engine/core/files.h"
#include "engine/core/memory.h"
#include "engine/core/system.h"
#include "tests/support/suite.h"

#include <random>

namespace rigscope::test {
namespace {

/// In no one 8-bit code page, and with a letter beyond 16 bits.
constexpr const char* foreignName = "Zoë 走る Ж 🦴";
constexpr const char8_t* foreignFile = u8"Zoë 走る Ж 🦴";

std::filesystem::path childProgram() {
    return ownProgram().parent_path() / ("rigscope-test-child" + ownProgram().extension().string());
}

struct ChildsReply {
    std::string text;
    int status = 0;
};

ChildsReply askChild(std::string_view request, std::vector<std::string> command = {childProgram().string()},
                     const std::filesystem::path& log = ChildProcess::noLog) {
    ChildProcess child;
    if (const std::error_code error = child.start(std::move(command), log)) return {error.message(), -1};
    std::string text;
    while (child.exchange(request, text)) {
    }
    for (;;)
        if (const std::optional<int> status = child.exitStatus()) return {text, *status};
}

std::ptrdiff_t entriesIn(const std::filesystem::path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

/// These run on Windows too, under Wine.
class SystemTest : public QObject {
    Q_OBJECT

private slots:
    static void everyByteReachesAChildAndComesBack() {
        std::mt19937 random(1);
        std::string request(5 << 20, '\0'); // More than a pipe holds.
        std::ranges::generate(request, [&] { return static_cast<char>(random()); });
        const ChildsReply reply = askChild(request);
        QCOMPARE(reply.status, 0);
        QVERIFY(reply.text == std::string(request.rbegin(), request.rend()));
    }

    static void aChildTakesAStreamInParts() {
        ChildProcess child;
        QVERIFY(!child.start({childProgram().string()}));
        for (const char letter : {'a', 'b', 'c'}) QVERIFY(child.send(std::string(1 << 20, letter)));
        child.endInput();
        std::string reply;
        for (std::string_view nothing; child.exchange(nothing, reply);) {
        }
        QVERIFY(reply == std::string(1 << 20, 'c') + std::string(1 << 20, 'b') + std::string(1 << 20, 'a'));
    }

    static void aChildInAnyFolderGetsItsArgumentsAsTheyAre() {
        const Folder folder;
        const std::filesystem::path program = folder / foreignFile / childProgram().filename();
        create_directory(program.parent_path());
        copy_file(childProgram(), program);
        QCOMPARE(askChild("arguments", {program.string(), foreignName, "", R"(a "b" \" c\)", "%PATH% & $HOME"}).text,
                 fmt::format(R"(arguments|{}||a "b" \" c\|%PATH% & $HOME)", foreignName));
    }

    static void aChildsErrorsGoWhereTheyAreWanted() {
        const Folder folder;
        QCOMPARE(askChild("complain").text, "nialpmoc");
        QCOMPARE(askChild("complain", {childProgram().string()}, {}).text, "a complaintnialpmoc");
        QCOMPARE(askChild("complain", {childProgram().string()}, folder / foreignFile).text, "nialpmoc");
        QCOMPARE(must(readFile(folder / foreignFile)), "a complaint");
    }

    static void aChildsEndIsKnown() {
        QCOMPARE(ChildProcess::describe(askChild("exit").status), "exit code 3");
        QVERIFY(askChild("crash").status != 0);
        QVERIFY(ChildProcess().start({"rigscope-no-such-program"}) == std::errc::no_such_file_or_directory);

        // This returns only if the child is killed.
        ChildProcess hanging;
        QVERIFY(!hanging.start({childProgram().string()}) && hanging.send("hang"));
        hanging.endInput();
        QVERIFY(!hanging.exitStatus());
    }

    static void aDraftTakesItsTargetsPlaceOrVanishes() {
        const Folder folder;
        const std::filesystem::path file = folder.write(std::filesystem::path(foreignFile) / foreignFile, "old");
        QCOMPARE(std::filesystem::directory_iterator(file.parent_path())->path().filename().string(), foreignName);
        must(DraftFile(file).append("dropped"));
        DraftFile draft(file);
        must(draft.append("one\n"));
        QCOMPARE(must(draft.read(1, 2)), "ne");
        must(draft.append("two\x1A"));
        QCOMPARE(must(readFile(draft.path())), "one\ntwo\x1A");
        QCOMPARE(must(readFile(file)), "old");
        must(draft.commit());
        QCOMPARE(must(readFile(file)), "one\ntwo\x1A");
        QCOMPARE(entriesIn(file.parent_path()), 1);
        CHECK_CONTAINS(failure(writeFileAtomically(folder / "gone" / foreignFile, "")),
                       foreignName + std::string(": cannot be written"));
    }

    static void aPathLiesInAFolderByWholeNames() {
        QVERIFY(liesIn("/a/b/c.png", "/a") && liesIn("/a", "/a") && liesIn("/a/..b", "/a"));
        QVERIFY(!liesIn("/ab/c.png", "/a") && !liesIn("/a", "/a/b") && !liesIn("", "/a"));
    }

    static void theSystemAnswers() {
        QVERIFY(ownProgram().is_absolute() && is_regular_file(ownProgram()));
        QVERIFY(configFolder().is_absolute());
        QVERIFY(must(availableMemory()) > 1 << 20);
    }
};

const Suite systemSuite = suiteOf<SystemTest>("system");

} // namespace
} // namespace rigscope::test

#include "system_test.moc"
