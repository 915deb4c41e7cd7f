#include "engine/render/draw_list.h"

#include "engine/model/dual_quaternion.h"
#include "engine/model/morphs.h"
#include "engine/model/skinning.h"
#include "engine/render/material_binding.h"

#include <algorithm>

namespace rigscope {

void DrawList::build(const Frame& frame, GpuModels& models, const Camera& camera) {
    models_ = &models;

    opaque_.clear();
    transparent_.clear();
    ghosts_.clear();
    texels_.assign(1, glm::vec4(0));
    for (const Figure& figure : frame.figures) addFigure(figure, camera);
    std::ranges::stable_sort(
        transparent_, {}, [](const DrawItem& item) { return std::pair(item.material->toon.renderQueue, -item.depth); });
    data_.upload(texels_, GL_STREAM_DRAW);
    bindData();
}

void DrawList::bindData() const {
    data_.bind(unit::frameData);
}

int DrawList::addDualJoints(std::span<const glm::mat4> palette) {
    const auto first = static_cast<int>(texels_.size());
    for (const glm::mat4& entry : palette) {
        const auto [real, dual, stretch] = DualJoint(entry);
        texels_.insert(texels_.end(), {{real.x, real.y, real.z, real.w},
                                       {dual.x, dual.y, dual.z, dual.w},
                                       {stretch[0], 0},
                                       {stretch[1], 0},
                                       {stretch[2], 0}});
    }
    return first;
}

/// The active targets are summed here, so that neither memory nor time goes to the others.
void DrawList::addMorphs(DrawItem& item, std::span<const float> weights) {
    const std::vector<MorphTarget>& targets = item.primitive->morphTargets;
    std::size_t first = SIZE_MAX;
    std::size_t end = 0;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (weights[index] == 0 || targets[index].entryCount() == 0) continue;
        first = std::min(first, targets[index].vertexOf(0));
        end = std::max(end, targets[index].vertexOf(targets[index].entryCount() - 1) + 1);
    }
    if (end == 0) return;
    item.firstMorphTexel = static_cast<int>(texels_.size());
    item.firstMorphed = static_cast<int>(first);
    item.morphCount = static_cast<int>(end - first);
    texels_.resize(texels_.size() + morphArrays.size() * (end - first), glm::vec4(0));
    const std::span<glm::vec4> sums = std::span(texels_).subspan(item.firstMorphTexel);
    for (std::size_t index = 0; index < targets.size(); ++index)
        for (std::size_t part = 0; weights[index] != 0 && part < morphArrays.size(); ++part)
            forEachOffset(
                targets[index], targets[index].*morphArrays[part], [&](std::size_t vertex, const glm::vec3& offset) {
                    sums[morphArrays.size() * (vertex - first) + part] += glm::vec4(weights[index] * offset, 0);
                });
}

void DrawList::addFigure(const Figure& figure, const Camera& camera) {
    const Model& model = *figure.model;
    const Skeleton& skeleton = model.skeleton;
    const Pose& pose = figure.pose;
    if (std::ssize(pose.palette) < skeleton.paletteSize() || std::ssize(pose.model) < skeleton.size() ||
        std::ssize(pose.local.morphWeights) < skeleton.morphCount())
        throw gl::Failure(fmt::format("the pose has fewer joints, nodes or morph weights than {}", model.fileName()));

    const auto firstJointTexel = static_cast<int>(texels_.size());
    for (const glm::mat4& joint : pose.palette) {
        const glm::mat4 rows = glm::transpose(joint);
        texels_.insert(texels_.end(), {rows[0], rows[1], rows[2]});
    }

    std::map<int, int> dualTexelsOfSkins;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (!figure.shows(id.instance) || primitive.indices.empty() || isSwitchedOff(instance, pose)) return;
        DrawItem item{&figure, &primitive, &figure.materialOf(primitive), &models_->primitive(figure.model, primitive),
                      id};
        item.features = item.gpu->features();
        glm::mat4 placed = item.toWorld = figure.world * pose.model[instance.node];
        if (instance.skins(primitive)) {
            item.toWorld = figure.world;
            item.firstJointTexel = firstJointTexel + 3 * skeleton.paletteOffset(instance.skin);
            placed = figure.world * paletteOf(skeleton, pose, instance.skin)[mainJointOf(primitive.influencesOf(0))];
            if (usesDualQuaternions(primitive, pose.skinning)) {
                const auto [texel, isNew] = dualTexelsOfSkins.try_emplace(instance.skin);
                if (isNew) texel->second = addDualJoints(paletteOf(skeleton, pose, instance.skin));
                item.firstDualTexel = texel->second;
                item.features |= feature::dualQuaternions;
            }
        } else {
            item.features &= ~feature::skinning;
        }
        const double volume = glm::determinant(glm::dmat3(placed));
        item.mirrored = volume < 0;
        item.scale = static_cast<float>(std::cbrt(std::abs(volume)));
        item.depth = glm::distance(camera.eye(), transformPoint(placed, item.gpu->center()));

        addMorphs(item, morphWeightsOf(skeleton, pose, instance.node));

        if (figure.ghost)
            ghosts_.push_back(item);
        else
            (item.material->alphaMode == AlphaMode::blend || transmits(*item.material) ? transparent_ : opaque_)
                .push_back(item);
    });
}

} // namespace rigscope
