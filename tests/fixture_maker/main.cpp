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

/// A sheet of that many vertices, whose every morph target moves a hundredth of them. A tenth of the targets are
/// active.
Model morphingSheet(std::uint32_t vertices, std::uint32_t targets) {
    constexpr std::uint32_t width = 500;
    RigPlan plan{{{.name = "Sheet", .morphs = std::vector<MorphSlot>(targets)}}};
    std::vector<float> weights(std::size_t{2} * targets);
    for (std::uint32_t target = 0; target < targets; target += 10) weights[targets + target] = 1;
    plan.clips = {{"Talk", {morphs(0, {0, 1}, weights)}}};
    Primitive sheet;
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        sheet.positions.emplace_back(glm::vec3(glm::uvec3(vertex % width, vertex / width, 0)) / float{width});
        if (vertex > width && vertex % width > 0)
            sheet.indices.insert(sheet.indices.end(),
                                 {vertex, vertex - 1, vertex - width, vertex - 1, vertex - width - 1, vertex - width});
    }
    for (std::uint32_t target = 0; target < targets; ++target) {
        MorphTarget& morph =
            sheet.morphTargets.emplace_back(MorphTarget{std::vector(vertices / 100, glm::vec3(0, 0, 0.01F))});
        for (std::uint32_t entry = 0; entry < vertices / 100; ++entry)
            morph.vertices.push_back(100 * entry + target % 100);
    }
    Model model = plan.build();
    model.meshes = {{"Sheet", {sheet}}};
    model.instances = {{0, 0}};
    return model;
}

Model sharingOneCurve(int channels) {
    RigPlan plan{std::vector<Node>(channels)};
    std::vector<float> times(100'000);
    std::iota(times.begin(), times.end(), 0.F);
    Channel channel = turns(0, times, std::vector(times.size(), aboutZ(5)));
    plan.clips = {{"Hold", {}}};
    for (; channel.node < channels; ++channel.node) plan.clips[0].second.push_back(channel);
    return plan.build();
}

Model withLargeTextures(int count) {
    constexpr int side = 4096;
    Model model = armPlan().build();
    Primitive part = model.meshes[0].primitives[0];
    part.uvSets = {std::vector(part.positions.size(), glm::vec2(0.5F))};
    for (part.material = 0; part.material < count; ++part.material) {
        model.images.push_back(std::make_shared<const Image>(
            Image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, 255 - part.material)}));
        model.materials.emplace_back().texture(TextureRole::baseColor).image = part.material;
        model.meshes[0].primitives.push_back(part);
    }
    return model;
}

void writeProductionFiles(const std::string& folder) {
    for (const auto& [size, tenths] : {std::pair("tenth", 1), {"full", 10}}) {
        writeFixture(fmt::format("{}/morphs-{}.glb", folder, size),
                     must(encodeGlb(morphingSheet(20'000 * tenths, 700))));
        writeFixture(fmt::format("{}/channels-{}.glb", folder, size), must(encodeGlb(sharingOneCurve(50 * tenths))));
        writeFixture(fmt::format("{}/textures-{}.glb", folder, size), must(encodeGlb(withLargeTextures(2 * tenths))));
    }
}

} // namespace
} // namespace rigscope::test

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    using namespace rigscope::test;
    const std::string_view kind = argc == 3 ? argv[1] : "";
    if (kind == "large") {
        writeLargeFiles(argv[2]);
    } else if (kind == "production") {
        writeProductionFiles(argv[2]);
    } else if (kind == "seeds") {
        int number = 0;
        for (const auto& [target, bytes] : fuzzSeeds())
            writeFixture(fmt::format("{}/{}/seed-{}", argv[2], target, number++), bytes);
    } else {
        fmt::print(stderr, "Usage: rigscope-make-fixtures seeds|large|production FOLDER\n");
        return 2;
    }
    return 0;
}
