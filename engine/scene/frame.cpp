#include "engine/scene/frame.h"

#include "engine/model/skinning.h"
#include "engine/scene/colors.h"

namespace rigscope {
namespace {

Ground groundUnder(const Bounds& rest) {
    const float size = rest.radius() > 0 ? rest.radius() : 1;
    // Characters stand on y = 0. Whatever is centred on the origin, or floats far off, gets the ground at its base.
    const bool standsOnZero = rest.empty() || (rest.min.y > -0.1F * size && rest.min.y < size);
    return {{rest.center().x, standsOnZero ? 0 : rest.min.y, rest.center().z}, 2.6F * size};
}

void addProp(Frame& frame, const ModelPtr& prop, const glm::mat4& world, int attachment) {
    const Figure& figure = frame.figures.emplace_back(
        Figure{.model = prop, .pose = restPose(prop->skeleton), .world = world, .attachment = attachment});
    frame.bounds.add(poseBounds(*prop, figure.pose), world);
}

} // namespace

void Overlay::addAxes(const glm::mat4& transform, float length) {
    for (int axis = 0; axis < 3; ++axis)
        if (const glm::vec3 direction = transform[axis]; glm::length(direction) > 0)
            lines.push_back(
                {originOf(transform), originOf(transform) + glm::normalize(direction) * length, colors::axes[axis], 2});
}

Bounds Frame::visibleBounds() const {
    Bounds all = bounds;
    all.add(ground.center - glm::vec3(ground.radius, 0, ground.radius));
    all.add(ground.center + glm::vec3(ground.radius, 0, ground.radius));
    return all;
}

void applyMorphOverrides(const Scene& scene, LocalPose& pose) {
    const Character& character = *scene.character;
    for (std::size_t instance = 0; instance < character.meshNames.size(); ++instance) {
        const auto weights = scene.workspace.morphWeights.find(character.meshNames[instance]);
        if (weights == scene.workspace.morphWeights.end()) continue;
        const int index = character.model->instances[instance].node;
        const Node& node = character.skeleton().node(index);
        for (std::size_t target = 0; target < node.morphs.size(); ++target)
            if (const auto weight = weights->second.find(morphLabel(node, target)); weight != weights->second.end())
                pose.morphWeights[character.skeleton().morphOffset(index) + target] = weight->second;
    }
}

void applyPosedBones(const Scene& scene, LocalPose& pose) {
    for (const auto& [bone, offset] : scene.workspace.posedBones)
        if (const std::optional<int> node = scene.character->skeleton().find(bone)) {
            Transform& local = pose.transforms[*node];
            local = {transformPoint(toMatrix(local), offset.translation), local.rotation * offset.rotation,
                     local.scale * offset.scale};
        }
}

std::size_t addCharacter(Frame& frame, const Scene& scene, const Pose& pose, const glm::mat4& offset) {
    const Character& character = *scene.character;
    const glm::mat4 instance = offset * toMatrix(scene.workspace.placement);
    const std::size_t index = frame.figures.size();
    Figure& figure = frame.figures.emplace_back(Figure{character.model, pose, instance});
    for (const std::string& mesh : character.meshNames)
        figure.hidden.push_back(scene.workspace.hiddenMeshes.contains(mesh));
    frame.bounds.add(character.quickBounds.of(pose), instance);

    for (const Attachment& attachment : scene.workspace.attachments) {
        const std::optional<glm::mat4> world = attachmentWorld(character.skeleton(), pose, attachment, instance);
        if (!world) continue;
        if (const ModelPtr prop = modelOf(scene.files, attachment.file))
            addProp(frame, prop, *world, static_cast<int>(&attachment - scene.workspace.attachments.data()));
        else
            frame.overlay.addAxes(*world, frame.ground.radius / 20);
    }
    return index;
}

Ground groundOf(const Scene& scene) {
    // The ground keeps its height when the character is moved, or moving it up would show no change.
    const Ground unmoved = groundUnder(scene.character->restBounds);
    const Transform& placement = scene.workspace.placement;
    const glm::vec3 size = glm::abs(placement.scale);
    const glm::vec3 center = transformPoint(toMatrix(placement), unmoved.center);
    return {{center.x, unmoved.center.y * size.y, center.z},
            unmoved.radius * std::max({size.x, size.y, size.z, 1e-3F})};
}

Frame composeFrame(const Scene& scene, const Pose& pose) {
    Frame frame{.ground = groundOf(scene)};
    addCharacter(frame, scene, pose);
    return frame;
}

Bounds tightBounds(const Frame& frame) {
    Bounds bounds;
    std::vector<glm::vec3> positions;
    for (const Figure& figure : frame.figures)
        forEachPrimitive(*figure.model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
            if (!figure.shows(id.instance)) return;
            deformPositions(*figure.model, instance, primitive, figure.pose, positions);
            for (const glm::vec3& position : positions) bounds.add(transformPoint(figure.world, position));
        });
    return bounds.empty() ? frame.bounds : bounds;
}

} // namespace rigscope
