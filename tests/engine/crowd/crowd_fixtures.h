#pragma once

#include "engine/anim/blend.h"
#include "engine/crowd/cpu_skinning.h"
#include "engine/crowd/crowd.h"
#include "engine/crowd/simd.h"
#include "engine/model/skinning.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {

inline Crowd crowdOf(const CrowdLook& look, bool detailLevels = false,
                     std::size_t mostBytes = CrowdPoser::usualBakeBytes) {
    const Model& model = *look.character;
    CrowdModel merged = must(CrowdModel::create(look, detailLevels));
    CrowdPoser poser = must(
        CrowdPoser::create(model.skeleton, {model.clips.begin(), model.clips.end()}, merged.layout, {}, mostBytes));
    return {std::move(merged), std::move(poser)};
}

inline CrowdLook lookOf(const Model& model) {
    return {std::make_shared<const Model>(model)};
}

/// The largest distance of a vertex from where engine/anim and engine/model put it, as a share of the model's size.
/// Only the order of the palette's slots is taken from engine/crowd.
inline float vertexError(const Model& model, const PaletteLayout& layout, const CrowdMember& member,
                         std::span<const glm::vec4> palette) {
    const Skeleton& skeleton = model.skeleton;
    Pose exact;
    sampleClip(skeleton, model.clips.at(member.clip), member.time, exact.local);
    if (const Clip* clip = model.clips.at(member.blendClip)) {
        LocalPose other;
        sampleClip(skeleton, clip, member.blendTime, other);
        blendPoses(exact.local, other, member.blendWeight, exact.local);
    }
    finishPose(skeleton, exact);

    Pose tuned = restPose(skeleton);
    for (std::size_t slot = 0; slot < layout.entries.size(); ++slot)
        (slot < tuned.palette.size() ? tuned.palette[slot] : tuned.model[layout.entries[slot].node]) =
            glm::mat4(glm::transpose(rowsOf(palette, slot)));
    for (int morph = 0; morph < skeleton.morphCount(); ++morph)
        tuned.local.morphWeights[morph] = layout.morphWeight(palette, morph);

    float largest = 0;
    std::vector<glm::vec3> expected;
    std::vector<glm::vec3> actual;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId /*id*/) {
        deformPositions(model, instance, primitive, exact, expected);
        deformPositions(model, instance, primitive, tuned, actual);
        for (std::size_t vertex = 0; vertex < actual.size(); ++vertex) {
            const float distance = glm::distance(expected[vertex], actual[vertex]);
            largest = std::max(largest, std::isnan(distance) ? 1e30F : distance);
        }
    });
    return largest / layout.modelSize;
}

inline float worstVertexError(const Model& model, const Crowd& crowd) {
    float worst = 0;
    for (std::size_t i = 0; i < crowd.size(); ++i)
        worst = std::max(worst, vertexError(model, crowd.model().layout, crowd.members()[i], crowd.paletteOf(i)));
    return worst;
}

inline void addSimdTargetRows() {
    QTest::addColumn<QString>("target");
    for (const std::string& target : simdTargets()) QTest::newRow(target.c_str()) << QString::fromStdString(target);
}

} // namespace rigscope::test
