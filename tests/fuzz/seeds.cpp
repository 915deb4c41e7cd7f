#include "engine/core/files.h"
#include "engine/io/encode_glb.h"
#include "engine/io/iqm/read.h"
#include "engine/io/process/messages.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

FbxArm elaborateArm() {
    FbxArm arm;
    arm.set(arm.elbow, "RotationPivot", {10, 0, 0});
    arm.set(arm.hand, "InheritType", {2});
    arm.animate(arm.bend, arm.elbow, "Lcl Scaling", 'X', {{0, 1, FbxKey::cubic, 2}, {0.5, 2, FbxKey::stepped}, {1, 1}});
    arm.animate(arm.bend, arm.shapes(arm.geometry, "Puff", {0, 1}, {{0, 0, 5}, {0, 9, 0}}, {50, 100}), "DeformPercent",
                'X', {{0, 0, 0x6108}, {0.5, 60, 0x208}, {1, 100}});
    arm.animate(arm.add("AnimationLayer", "Extra", "", arm.bend - 1), arm.elbow, "Lcl Rotation", 'X',
                {{0, 0}, {1, 20}});
    return arm;
}

GltfBuilder elaborateGltf() {
    GltfBuilder file;
    file.floats({0, 1}, "SCALAR");
    file.floats({0, 0, 0, 0, 1, 0}, "SCALAR");
    file.view(rawBytes<std::uint8_t>({1, 0, 0, 0}));
    file.view(redAndBlueTga());
    file.accessor(
        -1, 5126, "VEC3", 3,
        R"("sparse": {"count": 1, "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 0}})");
    file.set("meshes/0/primitives/0/targets", R"([{"POSITION": 3}])")
        .set("meshes/0/primitives/0/material", "0")
        .set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])")
        .set("textures", R"([{"source": 0, "sampler": 0}])")
        .set("samplers", "[{}]")
        .set("images", R"([{"bufferView": 4}])")
        .set("animations", R"([{"samplers": [{"input": 1, "output": 2, "interpolation": "CUBICSPLINE"}],
                                "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}])");
    return file;
}

} // namespace

std::vector<FuzzSeed> fuzzSeeds() {
    Draft draft = iqm::read(iqmArm());
    draft.images[0].bytes = redAndBlueTga();
    draft.nodes.back().morphs = {{"Puff", 0.5F}};
    draft.meshes[0].primitives[0].morphTargets = {{std::vector(3, glm::vec3(1))}};
    draft.warnings = {{"id", Severity::info, "message", "fix"}};
    return {{"gltf", must(encodeGlb(armPlan().build()))},
            {"gltf", elaborateGltf().gltf()},
            {"gltf", elaborateGltf().glb()},
            {"iqm", iqmArm()},
            {"iqm", iqmArm({.joints = false, .mesh = false})},
            {"bvh", bvhArm()},
            {"collada", colladaArm()},
            {"fbx", elaborateArm().ascii()},
            {"fbx", elaborateArm().binary()},
            {"fbx", FbxArm().binary(7700)},
            {"reply", encodeMessage(true, draft)},
            {"workspace", must(readFile(RIGSCOPE_SOURCE_DIR "/tests/data/format-1.rigscope"))}};
}

} // namespace rigscope::test
