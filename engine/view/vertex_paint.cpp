#include "engine/view/vertex_paint.h"

#include "engine/model/skinning.h"
#include "engine/view/colors.h"

#include <cassert>

namespace rigscope {

VertexPaint::VertexPaint(const Model& model, Style paintStyle) : VertexPaint(valuesFor(model), paintStyle) {}

VertexPaint paintAmounts(VertexValues amounts, float hottest) {
    assert(hottest > 0);
    for (auto& instance : amounts)
        for (std::vector<float>& primitive : instance)
            for (float& value : primitive) value = std::min(value / hottest, 1.F);
    return {std::move(amounts), VertexPaint::Style::heat};
}

VertexPaint paintRatios(VertexValues ratios) {
    for (auto& instance : ratios)
        for (std::vector<float>& primitive : instance)
            for (float& value : primitive) value = std::clamp(0.5F + std::log2(value) / 2, 0.F, 1.F);
    return {std::move(ratios), VertexPaint::Style::balance};
}

std::span<const glm::vec4> rampOf(VertexPaint::Style style) {
    using colors::fromHex;
    // Blue through green and yellow to red, as weight-painting tools have it.
    static constexpr std::array heat = {fromHex(0x1F1FF2), fromHex(0x1FE6E6), fromHex(0x66F21F), fromHex(0xF2F21F),
                                        fromHex(0xF21F1F)};
    static constexpr std::array balance = {fromHex(0x1F4FF2), fromHex(0x58B8F2), fromHex(0xB4B8C0), fromHex(0xF7C04A),
                                           fromHex(0xF21F1F)};
    return style == VertexPaint::Style::balance ? balance : heat;
}

VertexPaint paintWeights(const Model& model, std::span<const int> nodes, VertexPaint::Style style) {
    assert(std::ranges::all_of(nodes, [&](int node) { return model.skeleton.contains(node); }));
    const Skeleton& skeleton = model.skeleton;
    std::vector<bool> chosen(skeleton.size());
    for (const int node : nodes) chosen[node] = true;
    for (int node = 0; node < skeleton.size(); ++node)
        if (const int parent = skeleton.node(node).parent;
            parent != noNode && chosen[parent] && !skeleton.isJoint(node))
            chosen[node] = true;

    VertexPaint paint(model, style);
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        std::vector<float>& values = paint.values[id.instance][id.primitive];
        if (!instance.skins(primitive)) {
            std::ranges::fill(values, chosen[instance.node] ? 1.F : 0.F);
            return;
        }
        const std::vector<int>& joints = skeleton.skins()[instance.skin].joints;
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
            const float sum = weightSum(primitive.influencesOf(vertex));
            for (const auto& [joint, weight] : primitive.influencesOf(vertex))
                if (weight != 0 && sum > 0 && chosen[joints[joint]]) values[vertex] += weight / sum;
        }
    });
    return paint;
}

VertexPaint paintVertices(const Model& model, std::span<const VertexSet> sets) {
    VertexPaint paint(model, VertexPaint::Style::highlight);
    for (const VertexSet& set : sets)
        for (const std::uint32_t vertex : set.vertices) paint.values.at(set.instance).at(set.primitive).at(vertex) = 1;
    return paint;
}

} // namespace rigscope
