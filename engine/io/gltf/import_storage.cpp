#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/model/storage.h"
#include "engine/model/validation.h"

namespace rigscope::gltf {
namespace {

Storage::Geometry geometryOf(const Json& accessors, const Outline::Primitive& primitive) {
    Storage::Geometry geometry{.isIndexed = primitive.indices >= 0,
                               .isStripOrFan =
                                   primitive.mode == code::triangleStrip || primitive.mode == code::triangleFan};
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) return geometry;
    const Json& accessor = accessors.at(positions->second);
    const Json& type = member(accessor, "componentType");
    geometry.hasBytePositions = type == code::int8 || type == code::uint8;
    if (member(accessor, "normalized") == true && type == code::int16) geometry.positionDivisor = INT16_MAX;
    if (member(accessor, "normalized") == true && type == code::uint16) geometry.positionDivisor = UINT16_MAX;
    return geometry;
}

void noteNodes(const Import& state, Storage& storage) {
    const Outline& gltf = state.gltf;
    std::vector<bool> inAnyScene(gltf.nodes.size());
    for (const Outline::Scene& scene : gltf.scenes)
        for (const int root : scene.nodes) inAnyScene[state.nodeIndex[root]] = true;
    std::set<int> shown;
    for (const MeshInstance& instance : state.model.instances) shown.insert(instance.node);
    for (int index = 0; index < state.model.skeleton.size(); ++index) {
        const Node& node = state.model.skeleton.node(index);
        const Outline::Node& source = gltf.nodes[node.sourceIndex];
        if (node.parent != noNode && inAnyScene[node.parent]) inAnyScene[index] = true;
        if (!source.matrix.empty()) storage.matrixNodes.insert(index);
        if (source.mesh < 0) continue;
        storage.meshNodes.insert(index);
        if (!shown.contains(index))
            (inAnyScene[index] ? storage.inOtherScenes : storage.inNoScene)
                .push_back({index, source.mesh, source.skin});
    }
}

/// A fault in a mesh that is not shown must not refuse the file, nor be drawn for an engine that shows it.
void unskinIfInvalid(const Model& model, std::vector<MeshInstance>& instances) {
    if (instances.empty()) return;
    Model trial = model.share();
    trial.instances = instances;
    if (validate(trial)) return;
    for (MeshInstance& instance : instances) instance.skin = -1;
}

void noteCurves(const Import& state, Storage& storage) {
    const Json& json = state.document.json;
    for (const Clip& clip : state.model.clips) {
        const Json& animation = json["animations"][clip.origin().index];
        for (const Channel& channel : clip.channels()) {
            const Json& sampler =
                animation["samplers"][animation["channels"][channel.sourceIndex]["sampler"].get<int>()];
            if (member(json["accessors"][sampler["output"].get<int>()], "componentType") != code::float32)
                storage.integerCurves.insert(channel.curve);
            if (state.document.pointerChannels.contains({clip.origin().index, channel.sourceIndex}))
                storage.pointerCurves.insert(channel.curve);
        }
    }
}

} // namespace

void importStorage(Import& state) {
    const Outline& gltf = state.gltf;
    Storage storage{.requiredExtensions = state.document.requiredAsWritten, .hasScenes = !gltf.scenes.empty()};
    if (storage.hasScenes) {
        const Outline::Scene& scene = gltf.scenes[gltf.defaultScene];
        storage.sceneName = scene.name;
        for (const int root : scene.nodes) storage.sceneRoots.push_back(state.nodeIndex[root]);
    }
    noteNodes(state, storage);
    unskinIfInvalid(state.model, storage.inOtherScenes);
    unskinIfInvalid(state.model, storage.inNoScene);
    noteCurves(state, storage);
    for (int skin = 0; skin < std::ssize(gltf.skins); ++skin)
        if (gltf.skins[skin].inverseBindMatrices < 0) storage.skinsWithoutBinds.insert(skin);
    for (int mesh = 0; mesh < std::ssize(gltf.meshes); ++mesh)
        for (int part = 0; const Outline::Primitive& primitive : gltf.meshes[mesh].primitives)
            storage.geometry[{mesh, part++}] = geometryOf(member(state.document.json, "accessors"), primitive);
    state.model.storage = std::make_shared<const Storage>(std::move(storage));
}

} // namespace rigscope::gltf
