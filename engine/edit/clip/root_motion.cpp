#include "engine/edit/body.h"
#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/edit/in_place.h"
#include "engine/inspect/motion.h"
#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope {

Result<Clip> applyEdit(const MoveRootMotion& edit, const Model& model, const Clip& clip) {
    const Skeleton& skeleton = model.skeleton;
    const std::optional<int> root = edits::groundRootOf(model);
    const edits::Body body(model);
    if (!root || body.hips == noNode || body.hips == root) return fail("the character has no root bone; add one first");
    Result<Clip> held = applyEdit(InPlace(), model, clip);
    if (!held || clip.duration() <= 0) return held;

    const std::vector<float> times = edits::frameTimes(clip);
    const std::vector<float> turning =
        edit.withTurning ? body.turningAt(clip, times) : std::vector<float>(times.size());
    const float height = restHeight(model);
    const glm::mat4 rootAtStart = sampleModelTransform(skeleton, clip, 0, *root);
    // A take may start anywhere, and the root belongs under the body.
    glm::vec3 start = body.positionAt(clip, 0) - originOf(rootAtStart);
    start = std::hypot(start.x, start.z) > 0.25F * height ? start * glm::vec3(1, 0, 1) : glm::vec3(0);

    std::vector<Transform> moves;
    std::vector<Transform> movesBack;
    bool changes = false;
    for (std::size_t step = 0; step < times.size(); ++step) {
        const glm::mat4 now = sampleModelTransform(skeleton, clip, times[step], *root);
        const glm::quat rotated = decompose(now).rotation * glm::conjugate(decompose(rootAtStart).rotation);
        const float angle = edit.withTurning ? turning[step] - 2 * std::atan2(rotated.y, rotated.w) : 0;
        Transform move = edits::rotationAbout(originOf(now), angle);
        const glm::vec3 course = body.positionAt(clip, times[step]) - body.positionAt(*held, times[step]);
        move.translation += (start + course - (originOf(now) - originOf(rootAtStart))) * glm::vec3(1, 0, 1);
        changes |= glm::length(move.translation) > 1e-4F * height ||
                   degreesBetween(move.rotation, Transform().rotation) > 0.01F;
        moves.push_back(move);
        movesBack.push_back({glm::conjugate(move.rotation) * -move.translation, glm::conjugate(move.rotation)});
    }
    if (!changes) return clip;

    // Its children go back by as much under the root as it was, and then the root takes them forward again.
    const std::vector<int> children = childrenOf(skeleton.nodes())[*root];
    return edits::moveNodes(skeleton, clip, children, times, movesBack).and_then([&](const Clip& inPlace) {
        return edits::moveNodes(skeleton, inPlace, std::array{*root}, times, moves);
    });
}

} // namespace rigscope
