#include "engine/model/vertex_values.h"

#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope {

VertexValues valuesFor(const Model& model, float value) {
    VertexValues values(model.instances.size());
    forEachPrimitive(model, [&](const MeshInstance&, const Primitive& primitive, PrimitiveId id) {
        values[id.instance].emplace_back(primitive.positions.size(), value);
    });
    return values;
}

const Primitive& primitiveOf(const Model& model, const VertexId& id) {
    return model.meshOf(model.instances[id.instance]).primitives[id.primitive];
}

std::vector<BoneShare> bonesOf(const Model& model, const VertexId& id) {
    const MeshInstance& instance = model.instances[id.instance];
    const Primitive& primitive = primitiveOf(model, id);
    if (!instance.skins(primitive)) return {{instance.node, 1}};

    const float sum = weightSum(primitive.influencesOf(id.vertex));
    std::vector<BoneShare> bones;
    for (const auto& [joint, weight] : primitive.influencesOf(id.vertex)) {
        if (weight == 0 || sum <= 0) continue;
        const int node = model.skeleton.skins()[instance.skin].joints[joint];
        const auto listed = std::ranges::find(bones, node, &BoneShare::node);
        (listed == bones.end() ? bones.emplace_back(BoneShare{node}) : *listed).share += weight / sum;
    }
    std::ranges::stable_sort(bones, std::greater{}, &BoneShare::share);
    return bones;
}

} // namespace rigscope
