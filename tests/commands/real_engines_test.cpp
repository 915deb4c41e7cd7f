#include "engine/model/skinning.h"
#include "engine/scene/engine_verdicts.h"
#include "engine/scene/fixed_glb.h"
#include "tests/commands/program.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/fixtures.h"

#include <QStandardPaths>

#include <fmt/ranges.h>

namespace rigscope::test {
namespace {

const QString webEngines = RIGSCOPE_SOURCE_DIR "/tests/web_engines";

/// Off the keys of stepped clips, and on a frame at 60 a second but for the last.
constexpr std::array playedTimes = {7.0 / 60, 27.0 / 60, 43.0 / 60, 0.91};

struct Trial {
    std::string label;
    std::filesystem::path model;
    std::filesystem::path clips = {};
    int clip = 0;
};

/// Each fault alone, and then several at once; in a character's own clip, and in one from a second file.
std::vector<Trial> faultyTrials(const Folder& folder, unsigned mixes, const std::set<Fault>& never = {}) {
    std::vector<Trial> trials;
    for (unsigned seed = 0; seed < 2 * allFaults + mixes; ++seed) {
        std::mt19937 random(seed);
        std::set<Fault> ofClips;
        if (seed < 2 * allFaults) ofClips.insert(static_cast<Fault>(seed / 2));
        while (seed >= 2 * allFaults && ofClips.size() < 2 + seed % 4)
            ofClips.insert(static_cast<Fault>(random() % allFaults));
        std::erase_if(ofClips, [&](Fault fault) { return never.contains(fault); });
        const std::set<Fault> ofCharacter(ofClips.begin(), ofClips.lower_bound(static_cast<Fault>(characterFaults)));
        std::vector<int> numbers(ofClips.size());
        std::ranges::transform(ofClips, numbers.begin(), [](Fault fault) { return static_cast<int>(fault); });
        Trial& trial =
            trials.emplace_back(Trial{fmt::format("seed {}, faults {}", seed, fmt::join(numbers, " ")),
                                      folder.write(fmt::format("{}.glb", seed), faultyRig(seed, ofCharacter))});
        if (seed % 2 == 1) trial.clips = folder.write(fmt::format("{}_clips.glb", seed), faultyRig(seed, ofClips));
    }
    return trials;
}

/// `command` is a program that follows the protocol of web_engines/play.js.
QJsonArray playFor(const Folder& folder, QStringList command, const std::vector<Trial>& trials) {
    QJsonArray jobs;
    for (const Trial& trial : trials) {
        QJsonObject job{{"model", trial.model.c_str()}, {"clip", trial.clip}};
        if (!trial.clips.empty()) job["clips"] = trial.clips.c_str();
        QJsonArray times;
        std::ranges::copy(playedTimes, std::back_inserter(times));
        job["times"] = times;
        jobs.append(job);
    }
    command << folder.write("jobs.json", QJsonDocument(jobs).toJson().toStdString()).c_str()
            << folder.write("results.json", "").c_str();
    QProcess player;
    player.start(command.front(), command.mid(1));
    player.waitForFinished(280'000);
    if (player.exitCode() != 0) qWarning("%s", player.readAllStandardError().constData());
    QFile results(folder / "results.json");
    return results.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(results.readAll()).array() : QJsonArray();
}

std::vector<glm::vec3> drawnBy(const engines::Player& player, double time) {
    Pose pose;
    player.pose(time, pose);
    std::vector<glm::vec3> all;
    std::vector<glm::vec3> positions;
    forEachPrimitive(*player.drawn(), [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        deformPositions(*player.drawn(), instance, primitive, pose, positions);
        for (const std::uint32_t index : std::set(primitive.indices.begin(), primitive.indices.end()))
            all.push_back(positions[index]);
    });
    return all;
}

/// How far a point of `from` is from all of `to`, at most. Engines list vertices in their own order.
float furthestFrom(const std::vector<glm::vec3>& from, const std::vector<glm::vec3>& to) {
    float furthest = 0;
    for (std::size_t index = 0; index < from.size(); index += from.size() / 100 + 1) {
        float nearest = INFINITY;
        for (const glm::vec3& point : to) nearest = std::min(nearest, glm::distance(point, from[index]));
        furthest = std::max(furthest, nearest);
    }
    return furthest;
}

float cloudsApart(const std::vector<glm::vec3>& ours, const QJsonValue& pose) {
    std::vector<glm::vec3> theirs;
    const QJsonArray xyz = pose.toArray();
    for (int at = 0; at < xyz.size(); at += 3)
        theirs.emplace_back(xyz[at].toDouble(), xyz[at + 1].toDouble(), xyz[at + 2].toDouble());
    return std::max(furthestFrom(ours, theirs), furthestFrom(theirs, ours));
}

/// Empty if the model agrees with what the engine did.
std::string disagreement(const EngineProfile& engine, const Trial& trial, const QJsonValue& real) {
    Workspace workspace{.character = trial.model};
    if (!trial.clips.empty()) workspace.clipFiles = {{trial.clips}};
    ModelCache cache;
    const Scene scene = must(loadScene(workspace, cache));
    const engines::EngineModel model(engine, scene.character->model);
    const auto player =
        model.play(deliveryOf(*scene.character, scene.character->sources.back().firstClip + trial.clip));
    if (real["error"].isString()) return player ? "the engine failed: " + real["error"].toString().toStdString() : "";
    if (!player) return "the engine played it, but: " + player.error().front().message;
    for (int moment = 0; moment < std::ssize(playedTimes); ++moment) {
        if (const float off =
                cloudsApart(drawnBy(*player, playedTimes.at(moment)), real["poses"][moment]) / model.size();
            off > 1e-3F)
            return fmt::format("at {:.2f} s the model is off by {:.2g} of the size", playedTimes.at(moment), off);
    }
    return {};
}

class RealEnginesTest : public QObject {
    Q_OBJECT

private slots:
    static void initTestCase() {
        if (QStandardPaths::findExecutable("node").isEmpty() || !QFile::exists(webEngines + "/node_modules/three"))
            QSKIP("The engines are not installed: run 'npm ci' in tests/web_engines");
    }

    /// RIGSCOPE_PLAYER adds an engine that is built elsewhere: its profile's name, and then its command.
    static void modelsDrawWhatTheEnginesDraw_data() {
        QTest::addColumn<QStringList>("command");
        for (const char* name : {"threejs", "babylon", "playcanvas"})
            QTest::newRow(name) << QStringList{"node", webEngines + "/play.js", name};
        if (const QStringList words = QProcess::splitCommand(qEnvironmentVariable("RIGSCOPE_PLAYER")); words.size() > 1)
            QTest::newRow(qPrintable(words.front())) << words.mid(1);
    }

    static void modelsDrawWhatTheEnginesDraw() {
        QFETCH(const QStringList, command);
        const EngineProfile engine = must(EngineProfiles().find(QTest::currentDataTag()));
        const Folder folder;
        copySample(folder);
        std::vector<Trial> trials = faultyTrials(folder, std::max(qEnvironmentVariableIntValue("RIGSCOPE_MIXES"), 80));
        trials.push_back({"the sample", folder / "mannequin.glb", {}, 1});
        trials.push_back({"the sample's clip file", folder / "mannequin.glb", folder / "right_first_clips.glb"});
        const QJsonArray results = playFor(folder, command, trials);
        QCOMPARE(results.size(), std::ssize(trials));
        int wrong = 0;
        for (int index = 0; index < results.size(); ++index)
            if (const std::string why = disagreement(engine, trials[index], results[index]); !why.empty()) {
                qWarning("%s: %s", trials[index].label.c_str(), why.c_str());
                ++wrong;
            }
        QCOMPARE(wrong, 0);
    }

    static void fixedFilesPlayAsAuthored_data() {
        modelsDrawWhatTheEnginesDraw_data();
        QTest::newRow("validator") << QStringList{"node", webEngines + "/play.js", "validator"};
    }

    static void fixedFilesPlayAsAuthored() {
        QFETCH(const QStringList, command);
        const bool isValidator = command.back() == "validator";
        const EngineProfiles profiles;
        const Folder folder;
        // Nothing stands in for a morph target or a shear, and eight unrelated bones cannot be made four.
        std::vector<Trial> trials =
            faultyTrials(folder, 24, {Fault::morphTarget, Fault::unevenScale, Fault::eightWeights});
        std::vector<Scene> scenes;
        for (Trial& trial : trials) {
            Workspace workspace{.character = trial.model,
                                .engines = {isValidator ? "raylib" : QTest::currentDataTag()}};
            if (!trial.clips.empty()) workspace.clipFiles = {{std::exchange(trial.clips, {})}};
            ModelCache cache;
            const Scene& scene = scenes.emplace_back(must(loadScene(workspace, cache)));
            trial.model = folder.write("fixed_" + trial.model.filename().string(),
                                       must(fixIntoGlb(scene, profiles, {}, "fixed.glb")).bytes);
            trial.clip = scene.character->clips.size() - 1;
        }
        const QJsonArray results = playFor(folder, command, trials);
        QCOMPARE(results.size(), std::ssize(trials));
        for (int index = 0; index < results.size(); ++index) {
            const QString label =
                trials[index].label.c_str() + QJsonDocument(results[index].toObject()).toJson().left(300);
            QVERIFY2(isValidator ? results[index]["errors"] == QJsonArray() : results[index]["poses"].isArray(),
                     qPrintable(label));
            const Character& character = *scenes[index].character;
            // The last time lies between two of raylib's frames.
            for (int moment = 0; !isValidator && moment < 3; ++moment)
                QVERIFY2(cloudsApart(verticesOf(*character.model, character.clips.at(trials[index].clip),
                                                playedTimes.at(moment)),
                                     results[index]["poses"][moment]) <
                             engines::visibleShare * engines::sizeOf(*character.model),
                         qPrintable(label));
        }
    }

    static void exportsPassTheKhronosValidator() {
        const Folder folder;
        copySample(folder);
        folder.write("arm.fbx", FbxArm().binary());
        std::vector<Trial> exports;
        for (const char* input :
             {"mannequin.glb --clips right_first_clips.glb --in-place", "brute.glb --retarget mannequin.glb",
              "mannequin.glb --order-like right_first_clips.glb", "arm.fbx",
              "mannequin.glb --mirror --close-loop --root-motion --reduce 0.001 --scale 2",
              "mannequin.glb --socket hat=head --sockets-as-joints", "mannequin.glb --animation-only --fps 12",
              "arm.fbx --animation-only"}) {
            exports.push_back({input, folder / fmt::format("{}.glb", exports.size())});
            QCOMPARE(run(folder, QString("export %1 -o %2").arg(input, exports.back().model.c_str())).exitCode, 0);
        }
        exports.push_back(
            {"weights that do not sum to 1", folder.write("bad.glb", faultyRig(1, {Fault::weightsOffOne}))});
        const QJsonArray results = playFor(folder, {"node", webEngines + "/play.js", "validator"}, exports);
        QCOMPARE(results.size(), std::ssize(exports));
        for (int index = 0; index < results.size(); ++index)
            QVERIFY2(results[index]["errors"].isArray() &&
                         results[index]["errors"].toArray().empty() == (index + 1 < results.size()),
                     qPrintable(exports[index].label.c_str() + QJsonDocument(results[index].toObject()).toJson()));
    }
};

const Suite realEnginesSuite = suiteOf<RealEnginesTest>("real_engines");

} // namespace
} // namespace rigscope::test

#include "real_engines_test.moc"
