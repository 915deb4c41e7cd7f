#include "engine/render/draw_list.h"

#include "engine/render/program.h"

#include <algorithm>

namespace rigscope {

void DrawList::build(const Frame& frame, GpuModels& models, const Camera& camera) {
    models_ = &models;

    opaque_.clear();
    transparent_.clear();
    ghosts_.clear();
    texels_.assign(1, glm::vec4(0));
    for (const Figure& figure : frame.figures) addFigure(figure, camera);
    std::ranges::stable_sort(transparent_, std::greater{}, &DrawItem::depth);
    data_.upload(texels_, GL_STREAM_DRAW);
    bindData();
}

void DrawList::bindData() const {
    data_.bind(unit::frameData);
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

    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (!figure.shows(id.instance) || primitive.indices.empty()) return;
        DrawItem item{&figure, &primitive, &model.materialOf(primitive), &models_->primitive(figure.model, primitive),
                      id};
        item.features = item.gpu->features();
        glm::mat4 placed = item.toWorld = figure.world * pose.model[instance.node];
        if (instance.skins(primitive)) {
            item.toWorld = figure.world;
            item.firstJointTexel = firstJointTexel + 3 * skeleton.paletteOffset(instance.skin);
            const Influence& any = *std::ranges::max_element(primitive.influencesOf(0), {}, &Influence::weight);
            placed = figure.world * paletteOf(skeleton, pose, instance.skin)[any.weight > 0 ? any.joint : 0];
        } else {
            item.features &= ~feature::skinning;
        }
        item.mirrored = glm::determinant(glm::dmat3(placed)) < 0;
        item.depth = glm::distance(camera.eye(), transformPoint(placed, item.gpu->center()));

        item.firstMorphTexel = static_cast<int>(texels_.size());
        const std::span<const float> weights = morphWeightsOf(skeleton, pose, instance.node);
        for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target)
            if (weights[target] != 0) texels_.emplace_back(target, weights[target], 0, 0);
        item.morphCount = static_cast<int>(texels_.size()) - item.firstMorphTexel;

        if (figure.ghost)
            ghosts_.push_back(item);
        else
            (item.material->alphaMode == AlphaMode::blend ? transparent_ : opaque_).push_back(item);
    });
}

} // namespace rigscope
