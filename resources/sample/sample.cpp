#include "resources/sample/sample.h"

#include "resources/sample/body.h"
#include "resources/sample/clips.h"
#include "resources/sample/shapes.h"

namespace rigscope::sample {

Model mannequin() {
    const Rig rig(Side::left);
    Model model{.file = "mannequin.glb", .skeleton = rig.skeleton()};
    addBody(model, rig);
    model.clips = everydayClips(rig);
    return model;
}

Model rightFirstClips() {
    const Rig rig(Side::right);
    Model model{.file = "right_first_clips.glb", .skeleton = rig.skeleton()};
    addBody(model, rig);
    model.clips = oneSidedClips(rig);
    return model;
}

Model sword() {
    Model model{.file = "sword.glb", .skeleton = Skeleton::create({{"Sword"}}).value()};
    model.materials = {{.name = "Steel", .baseColor = {0.8F, 0.83F, 0.88F, 1}, .metallic = 0.9F, .roughness = 0.35F},
                       {.name = "Brass", .baseColor = {0.85F, 0.58F, 0.18F, 1}, .metallic = 0.9F, .roughness = 0.4F},
                       {.name = "Leather", .baseColor = {0.12F, 0.05F, 0.025F, 1}, .metallic = 0, .roughness = 0.8F}};
    std::vector<Primitive> parts = {{.material = 0}, {.material = 1}, {.material = 2}};
    append(parts[0], loft({{0.09F, 0.02F, 0.004F},
                           {0.1F, 0.034F, 0.008F},
                           {0.35F, 0.033F, 0.008F},
                           {0.66F, 0.028F, 0.007F},
                           {0.78F, 0.002F, 0.001F}}));
    append(parts[1], ellipsoid({0, 0.09F, 0}, {0.105F, 0.016F, 0.022F}));
    append(parts[1], ellipsoid({0, -0.1F, 0}, glm::vec3(0.026F)));
    append(parts[2], loft({{-0.09F, 0.014F, 0.013F}, {0, 0.018F, 0.016F}, {0.09F, 0.014F, 0.013F}}));
    model.meshes = {{"Sword", std::move(parts)}};
    model.instances = {{0, 0}};
    return model;
}

} // namespace rigscope::sample
