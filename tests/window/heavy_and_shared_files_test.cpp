#include "engine/core/files.h"
#include "engine/workspace/workspace_file.h"
#include "tests/support/driver.h"

namespace rigscope::test {
namespace {

/// A triangle for each of four textures, which are red but for one pixel.
Model heavilyTextured() {
    Model model = RigPlan{{{"Sails"}}}.build();
    model.meshes = {{"Sails"}};
    model.instances = {{0, 0}};
    for (int index = 0; index < 4; ++index) {
        constexpr int side = 2048;
        Image image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side)};
        for (std::size_t at = 4; at < image.rgba.size(); at += 4) image.rgba[at] = image.rgba[at + 3] = 255;
        image.rgba[1] = index;
        model.images.push_back(std::make_shared<const Image>(std::move(image)));
        model.materials.emplace_back(Material{.doubleSided = true, .unlit = true})
            .texture(TextureRole::baseColor)
            .image = index;
        model.meshes[0].primitives.push_back({.indices = {0, 1, 2},
                                              .positions = {{-1, 0, 0}, {1, 0, 0}, {0, 3, 0}},
                                              .uvSets = {{{0.4, 0.4}, {0.6, 0.4}, {0.5, 0.6}}},
                                              .material = index});
    }
    return model;
}

bool showsSails(const Driver& driver) {
    return hasHue(driver.screenshot(), driver.viewport().rect().center(), {1, 0, 0, 1});
}

class HeavyAndSharedFilesTest : public QObject {
    Q_OBJECT

private slots:
    static void savingOverAnotherProgramsChangesAsksFirst() {
        const Folder folder;
        const std::filesystem::path file = folder / "shared.rigscope";
        const Workspace original{save(folder, armPlan().build())};
        const auto requiredIn = [](const std::filesystem::path& path) {
            return must(readWorkspace(path)).requiredBones.at(0);
        };
        for (const QString answer : {"Cancel", "Reload", "Overwrite", "Save As…"}) {
            must(writeWorkspace(original, file));
            Driver driver({file});
            driver.editor.document.edit("Require", [](Workspace& workspace) { workspace.requiredBones = {"mine"}; });
            Workspace theirs = original;
            theirs.requiredBones = {"theirs"};
            must(writeWorkspace(theirs, file));

            driver.trigger("Save Workspace");
            QCOMPARE(requiredIn(file), "theirs");
            driver.clickButton(answer);
            if (answer == "Save As…") driver.chooseFile(folder / "mine.rigscope");
            driver.waitUntil([&] { return driver.editor.document.isModified() == (answer == "Cancel"); });
            QCOMPARE(requiredIn(file), answer == "Overwrite" ? "mine" : "theirs");
            QCOMPARE(driver.editor.workspace().requiredBones.at(0), answer == "Reload" ? "theirs" : "mine");
            QCOMPARE(driver.editor.document.hasChangedOnDisk(), answer == "Cancel");
        }
        QCOMPARE(requiredIn(folder / "mine.rigscope"), "mine");
    }

    static void largeTexturesArriveInStepsThatCanBeCancelled() {
        Driver driver;
        driver.editor.document.reset(sceneOf(heavilyTextured()));
        QVERIFY(!showsSails(driver) && driver.editor.uploading.isBusy());
        driver.editor.uploading.skip();
        driver.settle();
        QVERIFY(!showsSails(driver) && !driver.editor.uploading.isBusy());
        CHECK_CONTAINS(driver.notices(), "not drawn");
        driver.clickButton("Draw Them");
        driver.waitUntil([&] { return showsSails(driver); });
    }

    static void anAbsurdNumberOfTrianglesWaitsForConsent() {
        Model model = RigPlan{std::vector<Node>(510)}.build();
        model.meshes = {{"Dense", {{.indices = std::vector<std::uint32_t>(300'000), .positions = {glm::vec3(0)}}}}};
        for (int node = 0; node < 510; ++node) model.instances.push_back({node, 0});
        const Folder folder;
        const Driver driver({save(folder, model)});
        driver.waitUntil(
            [&] { return driver.notices().find("51 million triangles, so drawing it") != std::string::npos; });
    }
};

const Suite heavyAndSharedFilesSuite = suiteOf<HeavyAndSharedFilesTest>("heavy_and_shared_files");

} // namespace
} // namespace rigscope::test

#include "heavy_and_shared_files_test.moc"
