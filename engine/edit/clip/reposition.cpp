#include "engine/edit/body.h"
#include "engine/edit/channels.h"
#include "engine/edit/clip_edits.h"
#include "engine/inspect/motion.h"
#include "engine/model/bounds.h"
#include "engine/model/skinning.h"
#include "engine/rig/humanoid.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace rigscope {
namespace {

float yawOf(const glm::vec3& direction) {
    return std::atan2(direction.x, direction.z);
}

/// How far the hips are rotated from `body.frontYaw` on average, in radians. A humanoid's are not compared with its
/// rest pose, which may be a twisted stance, and which a fix may change.
float meanHipsHeading(const edits::Body& body, const Clip& clip, std::span<const float> times) {
    if (!body.thighs) {
        const std::vector<float> headings = body.headingsAt(clip, times);
        return std::reduce(headings.begin(), headings.end()) / static_cast<float>(headings.size());
    }
    glm::vec3 left(0);
    for (const float time : times)
        left += originOf(sampleModelTransform(body.model.skeleton, clip, time, body.thighs->first)) -
                originOf(sampleModelTransform(body.model.skeleton, clip, time, body.thighs->second));
    return yawOf(glm::cross(left, glm::vec3(0, 1, 0))) - body.frontYaw;
}

/// How far the performance is rotated from the way that the character faces, in radians.
float headingOf(const edits::Body& body, const Clip& clip) {
    constexpr double stride = 1;
    const float faced = meanHipsHeading(body, clip, edits::evenTimes(std::min(clip.duration(), stride), 30));
    // Hips twist and lean, so where a walk goes tells better. A strafe, or a walk round a corner, keeps its facing.
    const glm::vec3 travel = body.positionAt(clip, clip.duration()) - body.positionAt(clip, 0);
    const float walked = yawOf(travel) - body.frontYaw;
    const bool agrees = std::abs(std::remainder(walked - faced, 2 * std::numbers::pi_v<float>)) < glm::radians(25.F);
    return agrees && std::hypot(travel.x, travel.z) > 0.2F * restHeight(body.model) ? walked : faced;
}

/// A humanoid's lowest point, by the skin of its legs and by its joints. A sword or a cape that hangs lower does not
/// hold it up.
class Underside {
public:
    explicit Underside(const Model& model) : model_(model), isLeg_(model.skeleton.size()) {
        const Result<Humanoid> humanoid = findHumanoid(model);
        for (int index = 0; humanoid && index < roleCount; ++index) {
            const auto role = static_cast<Role>(index);
            if (humanoid->node(role) == noNode) continue;
            joints_.push_back(humanoid->node(role));
            isLeg_[joints_.back()] = role >= Role::leftUpperLeg && role <= Role::rightToes;
        }
        for (int node = 0; node < model.skeleton.size(); ++node)
            if (const int parent = model.skeleton.node(node).parent; parent != noNode && isLeg_[parent])
                isLeg_[node] = true;
    }

    [[nodiscard]] float heightIn(const Pose& pose) const {
        float lowest = INFINITY;
        std::vector<glm::vec3> positions;
        forEachPrimitive(model_, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId /*id*/) {
            if (joints_.empty() || isSwitchedOff(instance, pose)) return;
            deformPositions(model_, instance, primitive, pose, positions);
            for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
                if (positions[vertex].y < lowest && isLeg_[moverOf(model_, instance, primitive, vertex)])
                    lowest = positions[vertex].y;
        });
        if (std::isinf(lowest)) return poseBounds(model_, pose).min.y;
        for (const int joint : joints_) lowest = std::min(lowest, originOf(pose.model[joint]).y);
        return lowest;
    }

private:
    const Model& model_;
    std::vector<bool> isLeg_;
    std::vector<int> joints_;
};

/// The height that the body's lowest point keeps coming back to. Not the very lowest, where a toe dips.
float floorOf(const Model& model, const Clip& clip) {
    constexpr int samples = 40;
    const Underside underside(model);
    std::vector<float> lowest;
    Pose pose;
    for (int sample = 0; sample <= samples; ++sample) {
        evaluatePose(model.skeleton, &clip, clip.duration() * sample / samples, pose);
        lowest.push_back(underside.heightIn(pose));
    }
    std::ranges::sort(lowest);
    return lowest[samples / 5];
}

} // namespace

Result<Clip> applyEdit(const Reposition& edit, const Model& model, const Clip& clip) {
    const edits::Body body(model);
    if (body.hips == noNode) return fail("the character has no bones to move");
    const glm::vec3 start = body.positionAt(clip, 0) * glm::vec3(1, 0, 1);
    Transform move = edits::rotationAbout(start, edit.facesForward ? -headingOf(body, clip) : 0);
    if (edit.atOrigin) move.translation -= start;
    if (edit.onFloor) move.translation.y = -floorOf(model, clip);
    if (!isFinite(move)) return fail("its poses hold numbers too large to measure");
    return edits::moveNodes(model.skeleton, clip, body.nodesIn(clip), edits::frameTimes(clip), std::array{move});
}

} // namespace rigscope
