#include "engine/core/files.h"
#include "engine/io/iqm/read.h"
#include "engine/io/process/messages.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"

#include <QElapsedTimer>

#include <csignal>
#include <thread>

namespace rigscope::test {
namespace {

/// Loads an FBX file with a shell script in the importer's place. The script runs in the folder.
Result<Model> loadThrough(const Folder& folder, const std::string& script, int seconds = 0,
                          const Progress& progress = {}) {
    const std::filesystem::path importer =
        folder.write("importer", fmt::format("#!/bin/sh\nulimit -c 0\ncd '{}'\n{}\n", folder.path().string(), script));
    permissions(importer, std::filesystem::perms::owner_all);
    // It is larger than a socket's buffer, so an importer that reads nothing leaves the sender with bytes unsent.
    const std::filesystem::path file = folder.write("hero.fbx", FbxArm().binary() + std::string(1 << 20, '\0'));
    return loadModel(file, {.importer = importer, .importSeconds = seconds}, progress);
}

Result<Model> loadReply(const std::string& reply) {
    const Folder folder;
    folder.write("reply", reply);
    return loadThrough(folder, "cat >/dev/null; cat reply >&0");
}

class ImportProcessTest : public QObject {
    Q_OBJECT

private slots:
    static void aCrashBecomesAMessageAboutTheFile() {
        const Folder folder;
        CHECK_CONTAINS(failure(loadThrough(folder, "kill -SEGV $$")),
                       "hero.fbx: the importer crashed on it (signal 11)");
        CHECK_CONTAINS(failure(loadThrough(folder, "exit 3")), "exit code 3");
        QVERIFY(loadModel(folder / "hero.fbx"));
    }

    static void aHangIsEndedAtTheLimit() {
        for (const std::string start : {"", "exec <&-; "}) {
            const Folder folder;
            CHECK_CONTAINS(failure(loadThrough(folder, start + "echo $$ >pid; exec sleep 60", 1)), "limit of 1 s");
            QCOMPARE(kill(std::stoi(must(readFile(folder / "pid"))), 0), -1);
        }
    }

    static void cancellingStopsItAtOnce() {
        const Folder folder;
        const std::stop_source stop;
        QElapsedTimer sinceStop;
        std::jthread canceller([&] {
            for (int i = 0; i < 2000 && !exists(folder / "started"); ++i)
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            sinceStop.start();
            stop.request_stop();
        });
        const Result<Model> model = loadThrough(folder, ": >started; exec sleep 60", 0, {stop.get_token()});
        canceller.join();
        CHECK_CONTAINS(failure(model), "cancelled");
        QVERIFY(sinceStop.elapsed() < 1000);
    }

    static void aRunawayAllocationMeetsTheMemoryLimit() {
#ifdef RIGSCOPE_SANITIZE
        QSKIP("The sanitizers cannot run under a limit on addresses");
#endif
        CHECK_CONTAINS(failure(loadBytes("OFF\n3 900000000 0\n0 0 0\n", "huge.off")), "limit of 2 GiB of memory");
    }

    static void aMissingImporterIsNamed() {
        const Folder folder;
        CHECK_CONTAINS(failure(loadModel(folder.write("wave.dae", colladaArm()), {.importer = folder / "gone"})),
                       "gone cannot be started");
    }

    static void noReplyIsTrusted() {
        const Draft sound = iqm::read(iqmArm());
        const std::string reply = encodeMessage(true, sound);
        QCOMPARE(must(loadReply(reply)).skeleton.size(), 4);
        for (const std::string& damaged :
             {std::string(), reply.substr(0, reply.size() / 2), reply + "more", encodeMessage(true, SIZE_MAX)})
            CHECK_CONTAINS(failure(loadReply(damaged)), "reply is damaged");

        const std::vector<std::pair<void (*)(Draft&), std::string>> faults = {
            {[](Draft& draft) { draft.nodes[0].parent = 2; }, "does not come after its parent"},
            {[](Draft& draft) { draft.meshes[0].primitives[0].indices[0] = 3; }, "vertex index 3"},
            {[](Draft& draft) { draft.meshes[0].primitives[0].influences[0].joint = 3; }, "joint index 3"},
            {[](Draft& draft) { draft.clips[0].channels[0].curve.values.pop_back(); }, "clip 'Bend'"},
            {[](Draft& draft) { draft.clips[0].duration = INFINITY; }, "no finite length"},
            {[](Draft& draft) {
                 draft.meshes[0].primitives[0].morphTargets = {{{glm::vec3(1)}, {}, {3}}};
             },
             "out of range"},
            {[](Draft& draft) { draft.images.clear(); }, "out of range"},
            {[](Draft& draft) { draft.nodes.resize(limits::nodes + 1); }, "over the limit of 250000"}};
        for (const auto& [damage, cause] : faults) {
            Draft draft = sound;
            damage(draft);
            CHECK_CONTAINS(failure(loadReply(encodeMessage(true, draft))), cause);
        }
    }

    static void aDeepChainLoads() {
        FbxArm arm;
        FbxBuilder::Id joint = arm.hand;
        for (int i = 1; i <= 10'000; ++i) joint = arm.model(std::to_string(i), joint, {0, 0, 100});
        CHECK_NEAR(positionOf(must(loadBytes(arm.binary())).skeleton, nullptr, 0, "10000"), glm::vec3(2, 0, 10'000));
    }
};

const Suite importProcessSuite = suiteOf<ImportProcessTest>("import_process");

} // namespace
} // namespace rigscope::test

#include "import_process_test.moc"
