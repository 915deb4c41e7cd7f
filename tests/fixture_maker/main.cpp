#include "engine/core/files.h"
#include "engine/io/encode_glb.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/fixtures.h"

#include <numeric>

namespace rigscope::test {
namespace {

/// A sheet of quads, 100 vertices wide, with two influences on each.
FbxArm largeCharacter(int vertexCount) {
    constexpr int width = 100;
    std::vector<double> points;
    std::vector<int> corners;
    for (int i = 0; i < vertexCount; ++i) {
        points.insert(points.end(), {i % width * 1.0, std::floor(i * 1.0 / width), std::sin(i)});
        if (i % width > 0 && i >= width) corners.insert(corners.end(), {i - width - 1, i - width, i, ~(i - 1)});
    }
    FbxArm arm(false);
    const FbxBuilder::Id skin =
        arm.add("Deformer", "", "Skin", arm.mesh(arm.model("Sheet", 0, {}, "Mesh"), points, corners));
    std::vector<int> all(vertexCount);
    std::iota(all.begin(), all.end(), 0);
    arm.cluster(skin, arm.shoulder, {}, all, std::vector(vertexCount, 0.25));
    arm.cluster(skin, arm.elbow, {100, 0, 0}, all, std::vector(vertexCount, 0.75));
    return arm;
}

/// A chain of joints below the arm, each keyed on every frame.
FbxArm movingChain(int jointCount, int frameCount) {
    FbxArm arm;
    const FbxBuilder::Id layer = arm.take("Sway", 0, (frameCount - 1) / 30.0);
    FbxBuilder::Id joint = arm.hand;
    for (int i = 0; i < jointCount; ++i) {
        joint = arm.model(fmt::format("link {}", i), joint, {1, 0, 0});
        std::vector<FbxKey> keys(frameCount);
        for (int frame = 0; frame < frameCount; ++frame)
            keys[frame] = {frame / 30.0, static_cast<float>(std::sin(i + frame / 9.0))};
        arm.animate(layer, joint, "Lcl Rotation", 'Z', keys);
    }
    return arm;
}

void writeFixture(const std::filesystem::path& file, std::string_view bytes) {
    create_directories(file.parent_path());
    must(writeFileAtomically(file, bytes));
}

void writeLargeFiles(const std::filesystem::path& folder) {
    for (const auto& [size, scale] : {std::pair("tenth", 1), {"full", 10}})
        for (const auto& [name, file] : {std::pair("vertices", largeCharacter(100'000 * scale)),
                                         {"chain", movingChain(1'000 * scale, 2)},
                                         {"take", movingChain(60, 1'800 * scale)}}) {
            const std::filesystem::path stem = folder / fmt::format("{}-{}", name, size);
            writeFixture(stem.string() + ".fbx", file.binary());
            writeFixture(stem.string() + ".glb", must(encodeGlb(must(loadModel(stem.string() + ".fbx")))));
        }
}

} // namespace
} // namespace rigscope::test

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    using namespace rigscope::test;
    const std::string_view kind = argc == 3 ? argv[1] : "";
    if (kind == "large") {
        writeLargeFiles(argv[2]);
    } else if (kind == "seeds") {
        int number = 0;
        for (const auto& [target, bytes] : fuzzSeeds())
            writeFixture(fmt::format("{}/{}/seed-{}", argv[2], target, number++), bytes);
    } else {
        fmt::print(stderr, "Usage: rigscope-make-fixtures seeds|large FOLDER\n");
        return 2;
    }
    return 0;
}
