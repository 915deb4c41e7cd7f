#include "engine/scene/compose.h"

#include "engine/rig/face.h"
#include "engine/scene/pose_evaluator.h"

#include <algorithm>
#include <cassert>
#include <map>

namespace rigscope {
namespace {

Ground groundUnder(const Bounds& rest) {
    const float size = rest.radius() > 0 ? rest.radius() : 1;
    // Characters stand on y = 0. Whatever is centred on the origin, or floats far off, gets the ground at its base.
    const bool standsOnZero = rest.empty() || (rest.min.y > -0.1F * size && rest.min.y < size);
    return {{rest.center().x, standsOnZero ? 0 : rest.min.y, rest.center().z}, 2.6F * size};
}

/// A take's rest pose has its hips at the origin, so its first frame tells where the floor is.
Bounds standingBounds(const Character& character) {
    const Model& model = *character.model;
    if (!model.instances.empty() || model.clips.empty() || character.restBounds.empty()) return character.restBounds;
    Pose first;
    evaluatePose(model.skeleton, model.clips.at(0), 0, first);
    const glm::vec3 lift(0, poseBounds(model, first).min.y - character.restBounds.min.y, 0);
    return std::isfinite(lift.y) ? Bounds{character.restBounds.min + lift, character.restBounds.max + lift}
                                 : character.restBounds;
}

/// The grid stays where it is in the world; the patch that shows it goes along with a character that walks off.
void keepGroundUnderFigures(Frame& frame) {
    const glm::vec3 away = (frame.bounds.center() - frame.ground.center) * glm::vec3(1, 0, 1);
    const float slack = frame.ground.radius / 4;
    if (const float distance = glm::length(away); distance > slack && std::isfinite(distance) && !frame.bounds.empty())
        frame.ground.center += away * (1 - slack / distance);
}

/// A prop is always at rest, so its vertices are walked once and not for each frame.
Bounds boundsOfProp(const ModelPtr& prop, const Pose& rest) {
    thread_local std::map<std::weak_ptr<const Model>, Bounds, std::owner_less<>> known;
    std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
    const auto found = known.find(prop);
    return found != known.end() ? found->second : known.emplace(prop, poseBounds(*prop, rest)).first->second;
}

void addProp(Frame& frame, const ModelPtr& prop, const glm::mat4& world, int attachment) {
    const Figure& figure = frame.figures.emplace_back(
        Figure{.model = prop, .pose = restPose(prop->skeleton), .world = world, .attachment = attachment});
    frame.bounds.add(boundsOfProp(prop, figure.pose), world);
}

} // namespace

std::size_t addCharacter(Frame& frame, const Scene& scene, const Pose& pose, const glm::mat4& offset) {
    assert(std::ssize(pose.model) == scene.character->skeleton().size());
    const Character& character = *scene.character;
    const glm::mat4 instance = offset * toMatrix(scene.workspace.placement);
    frame.frontYaw = character.frontYaw;
    const std::size_t index = frame.figures.size();
    Figure& figure = frame.figures.emplace_back(Figure{character.model, pose, instance});
    for (const std::string& mesh : character.meshNames)
        figure.hidden.push_back(scene.workspace.hiddenMeshes.contains(mesh));
    figure.variant = character.model->findVariant(scene.workspace.variant);
    figure.materials = expressedMaterials(*character.model, scene.workspace.expressions, gazeIn(scene, pose));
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
    const Ground unmoved = groundUnder(standingBounds(*scene.character));
    const Transform& placement = scene.workspace.placement;
    const glm::vec3 size = glm::abs(placement.scale);
    const glm::vec3 center = transformPoint(toMatrix(placement), unmoved.center);
    return {{center.x, unmoved.center.y * size.y, center.z},
            unmoved.radius * std::max({size.x, size.y, size.z, 1e-3F})};
}

Camera facingCamera(const Character& character, Camera camera) {
    camera.orbit({character.frontYaw, 0});
    return camera;
}

Frame composeFrame(const Scene& scene, const Pose& pose) {
    Frame frame{.ground = groundOf(scene)};
    addCharacter(frame, scene, pose);
    keepGroundUnderFigures(frame);
    return frame;
}

} // namespace rigscope
