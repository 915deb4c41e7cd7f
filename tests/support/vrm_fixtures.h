#pragma once

#include "tests/support/gltf_builder.h"

namespace rigscope::test {

/// The triangle, with a morph target and a material "Skin". Its "head" is at a height of 1, with two eyes, and "hair",
/// whose "tip" is half a metre along x. In "Shake" the head goes a metre along z and back in two seconds.
inline GltfBuilder bareAvatar() {
    GltfBuilder file;
    const auto number = [](int index) { return QByteArray::number(index); };
    file.set("meshes/0/primitives/0/targets",
             R"([{"POSITION": )" + number(file.floats({0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3")) + "}]");
    file.set("meshes/0/primitives/0/material", "0").set("materials", R"([{"name": "Skin"}])");
    file.set("nodes/1", R"({"name": "head", "translation": [0, 1, 0], "children": [2, 3, 4]})");
    file.set("nodes/2", R"({"name": "eye.l"})").set("nodes/3", R"({"name": "eye.r", "rotation": [0.6, 0, 0, 0.8]})");
    file.set("nodes/4", R"({"name": "hair", "children": [5]})")
        .set("nodes/5", R"({"name": "tip", "translation": [0.5, 0, 0]})");
    file.set("scenes/0/nodes", "[0, 1]");
    const QByteArray times = number(file.floats({0, 1, 2}, "SCALAR"));
    const QByteArray places = number(file.floats({0, 1, 0, 0, 1, 1, 0, 1, 0}, "VEC3"));
    return file.set("animations",
                    R"([{"name": "Shake", "samplers": [{"input": )" + times + R"(, "output": )" + places +
                        R"(}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])");
}

/// That as VRM 1.0, in which "happy" holds "blink" back, and the hair swings.
inline GltfBuilder avatarFile() {
    return bareAvatar().set("extensionsUsed", R"(["VRMC_vrm", "VRMC_springBone"])").set("extensions", R"({
        "VRMC_vrm": {
            "humanoid": {"humanBones": {"head": {"node": 1}, "leftEye": {"node": 2}, "rightEye": {"node": 3}}},
            "lookAt": {"type": "bone", "rangeMapHorizontalInner": {"inputMaxValue": 90, "outputScale": 10},
                       "rangeMapHorizontalOuter": {"inputMaxValue": 90, "outputScale": 20}},
            "expressions": {"preset": {
                "blink": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 0.8}]},
                "happy": {"overrideBlink": "blend",
                          "materialColorBinds": [{"material": 0, "type": "color", "targetValue": [1, 0, 0, 1]}],
                          "textureTransformBinds": [{"material": 0, "offset": [0.5, 0]}]}}}},
        "VRMC_springBone": {"springs": [{"joints": [
            {"node": 4, "stiffness": 1, "gravityPower": 1, "dragForce": 0.4, "hitRadius": 0.1}, {"node": 5}]}]}})");
}

} // namespace rigscope::test
