// Times the window and the engine, each against a smaller case or a rate. See docs/benchmarks.md.

#include "engine/core/files.h"
#include "engine/inspect/diff.h"
#include "engine/inspect/stretch.h"
#include "engine/inspect/version_diff.h"
#include "engine/view/picking.h"
#include "resources/sample/sample.h"
#include "tests/support/driver.h"
#include "widgets/document/file_operations.h"

#include <QElapsedTimer>

#include <malloc.h>

#include <ctime>
#include <fstream>

namespace rigscope::test {
namespace {

double medianMilliseconds(const std::function<void()>& work, int runs = 9) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        work();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void spin(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void benchmarkPlayback(const std::filesystem::path& file) {
    constexpr int seconds = 5;
    Driver driver({file});
    spin(2000);
    int frames = 0;
    QObject::connect(&driver.viewport(), &QOpenGLWidget::frameSwapped, [&] { ++frames; });
    spin(seconds * 1000);
    fmt::print("Playing in a 1366x768 window: {:.1f} frames a second, at {} quality\n",
               static_cast<double>(frames) / seconds,
               std::array{"low", "medium", "high"}[static_cast<int>(driver.viewport().movingQuality())]);
    fmt::print("Arrow key to the next clip, drawn: {:.1f} ms\n",
               medianMilliseconds([&] { driver.press(Qt::Key_Down); }, 21));
    driver.editor.playback.setPlaying(false);
    spin(1000);
    frames = 0;
    const std::clock_t before = std::clock();
    spin(seconds * 1000);
    fmt::print("Paused for {} s: {} frames, {:.1f} ms of processor time\n", seconds, frames,
               1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

/// From the end of writing the file to the first frame that shows it.
void benchmarkReload(const std::filesystem::path& file) {
    const Folder folder;
    const std::string bytes = must(readFile(file));
    const Driver driver({folder.write(file.filename(), bytes)});
    std::vector<qint64> times;
    for (int round = 0; round < 9; ++round) {
        spin(700);
        const ModelPtr old = driver.editor.character().model;
        must(writeFileAtomically(folder / file.filename(), bytes));
        QElapsedTimer timer;
        timer.start();
        std::ignore = QTest::qWaitFor([&] { return driver.editor.character().model != old; }, 60'000);
        std::ignore = driver.screenshot();
        times.push_back(timer.elapsed());
    }
    std::ranges::sort(times);
    fmt::print("Live reload while playing: {} ms, and at worst {} ms\n", times[times.size() / 2], times.back());
}

/// Every tenth cycle also has thumbnails and a crowd.
void benchmarkOpenAndClose(const std::filesystem::path& file) {
    Driver driver;
    for (int cycle = 1; cycle <= 200; ++cycle) {
        openFiles(driver.editor, {file}, {[](const std::function<void()>& replace) { replace(); }});
        driver.settle();
        std::ignore = driver.screenshot();
        if (cycle % 10 == 1) {
            driver.trigger("Clip Thumbnails");
            driver.trigger("Crowd Mode");
            driver.waitUntil(
                [&] { return driver.editor.crowd.frames().size() > 5 && !driver.editor.thumbnails.isBusy(); });
            driver.trigger("Preview Mode");
            driver.trigger("Clip Thumbnails");
        }
        driver.trigger("Close");
        std::ignore = driver.screenshot();
        if (cycle % 40 != 0) continue;
        std::size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        const struct mallinfo2 heap = mallinfo2();
        fmt::print("Opened and closed {} times: {} MiB resident, {} KiB allocated, {} OpenGL objects\n", cycle,
                   pages / 256, (heap.uordblks + heap.hblkhd) >> 10, Renderer::liveObjects());
    }
}

void benchmarkSize(int count, unsigned seed) {
    std::mt19937 random(seed);
    RigPlan plan = randomPlan(random, count);
    const Model character = plan.build();
    std::ranges::shuffle(plan.joints, random);
    const Model other = plan.build();
    fmt::print("diff of two rigs of {} joints: {:.1f} ms\n", count,
               medianMilliseconds([&] { std::ignore = diffRigs(character, other); }));

    RigPlan many = randomPlan(random, 23);
    for (int clip = 1; clip < count; ++clip)
        many.clips.emplace_back(fmt::format("Clip {}", clip), many.clips[0].second);
    const Model clips = many.build("clips.glb");
    Driver driver;
    driver.editor.playback.setPlaying(false);
    auto& list = driver.find<QTreeView>("clips");
    const auto bindAndList = [&] {
        driver.editor.document.reset(sceneOf(randomPlan(random, 23).build(), {clips}));
        std::ignore = list.grab();
    };
    fmt::print("Binding and listing {} clips: {:.1f} ms\n", count, medianMilliseconds(bindAndList));
    driver.settle();
    auto& filter = driver.find<QLineEdit>("Filter clips");
    const auto filterAndClear = [&] {
        for (const char* text : {"9", ""}) {
            filter.setText(text);
            std::ignore = list.grab();
        }
    };
    fmt::print("Filtering them and clearing the filter: {:.1f} ms\n", medianMilliseconds(filterAndClear));
}

/// One frame of scrubbing, and one of zooming the curves, which draws them anew. The rig is the same at each length.
void benchmarkTake(int seconds, unsigned seed) {
    std::mt19937 random(seed);
    RigPlan plan = randomPlan(random, 100);
    std::vector<float> times(seconds * 30 + 1);
    std::vector<glm::quat> rotations(times.size());
    for (std::size_t key = 0; key < times.size(); ++key) {
        times[key] = static_cast<float>(key) / 30;
        rotations[key] = fromEulerDegrees(40.F * glm::sin(times[key] * glm::vec3(3, 5, 7)));
    }
    plan.clips = {{"Take", {}}};
    for (const int joint : plan.joints) plan.clips[0].second.push_back(turns(joint, times, rotations));
    Driver driver;
    driver.editor.document.reset(sceneOf(plan.build()));
    driver.editor.playback.setPlaying(false);
    driver.editor.selection.selectNode(50);
    driver.trigger("Show Curves");
    auto& timeline = driver.find<QWidget>("timeline");
    const auto scrub = [&] {
        driver.editor.playback.seek(std::uniform_real_distribution<double>(0, seconds)(random));
        QApplication::processEvents();
    };
    const auto zoom = [&] {
        driver.find<QAction>("Zoom Timeline Out").trigger();
        std::ignore = timeline.grab();
    };
    fmt::print("A take of {} s and 100 bones: scrubbing {:.1f} ms, drawing all of a curve {:.1f} ms\n", seconds,
               medianMilliseconds(scrub, 41), medianMilliseconds(zoom, 21));
}

/// The mannequin's rig and clips under a tube of about that many vertices, each on four bones.
Model skinnedTube(int vertices, float radius) {
    const auto around = static_cast<std::uint32_t>(std::sqrt(vertices));
    Primitive tube{.influencesPerVertex = 4};
    for (std::uint32_t vertex = 0; vertex < around * around; ++vertex) {
        const glm::vec2 place =
            glm::vec2(glm::uvec2(vertex % around, vertex / around)) / static_cast<float>(around - 1);
        const float angle = glm::two_pi<float>() * place.x;
        tube.positions.emplace_back(radius * std::sin(angle), 1.8F * place.y, radius * std::cos(angle));
        for (std::uint32_t joint = 0; joint < 4; ++joint)
            tube.influences.push_back({1 + joint, (joint < 2 ? 1 - place.y : place.y) / 2});
        if (place.x < 1 && place.y < 1)
            tube.indices.insert(tube.indices.end(), {vertex, vertex + 1, vertex + around, vertex + 1,
                                                     vertex + around + 1, vertex + around});
    }
    Model model = sample::mannequin();
    model.meshes[0].primitives = {tube};
    return model;
}

/// All of it on the processor: what the pointer and each frame of a comparison cost beside the drawing.
void benchmarkReview(int vertices) {
    const Scene scene = sceneOf(skinnedTube(vertices, 0.3F));
    const Model& model = *scene.character->model;
    Pose pose;
    evaluatePose(model.skeleton, &model.clips[2], 0.2, pose);
    const Figure figure = composeFrame(scene, pose).figures[0];
    const Model wider = skinnedTube(vertices, 0.36F);
    const Model coarser = skinnedTube(vertices * 9 / 10, 0.31F);
    const auto against = [&](const Model& older) { return diffVersions({older, older.clips}, {model, model.clips}); };
    const VersionDiff diff = against(wider);
    const StretchGauge gauge(scene.character->model);
    const std::vector<std::pair<const char*, std::function<void()>>> jobs = {
        {"finding the vertex under the pointer",
         [&] {
             std::ignore = must(pickSurface(figure, {{0, 1, 5}, {0, 0, -1}}));
         }},
        {"painting a frame's stretch", [&] { std::ignore = gauge.measure(pose); }},
        {"painting a frame's differences", [&] { std::ignore = distancesInPose(diff, wider, pose, model, pose); }},
        {"comparing with the same vertices", [&] { std::ignore = against(wider); }},
        {"comparing with other vertices", [&] { std::ignore = against(coarser); }}};
    for (const auto& [name, job] : jobs)
        fmt::print("{} vertices, {}: {:.1f} ms\n", vertices, name, medianMilliseconds(job));
}

} // namespace
} // namespace rigscope::test

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("Usage: rigscope-benchmarks CHARACTER");
    const rigscope::test::TestApplication application(argv[0]);
    for (const int vertices : {20'000, 200'000}) rigscope::test::benchmarkReview(vertices);
    rigscope::test::benchmarkPlayback(argv[1]);
    rigscope::test::benchmarkReload(argv[1]);
    rigscope::test::benchmarkOpenAndClose(argv[1]);
    for (const int count : {100, 1000}) rigscope::test::benchmarkSize(count, 1);
    for (const int seconds : {2, 600}) rigscope::test::benchmarkTake(seconds, 1);
    return 0;
} catch (const std::exception& error) {
    qWarning("%s", error.what());
    return 2;
}
