#pragma once

#include "engine/anim/root_motion.h"
#include "engine/model/model.h"

#include <vector>

/// Measurements of a clip, for the checks and for the window.
namespace rigscope {

/// The skeleton's height at rest; its length if it lies flat; the mesh's size if it is a single point. Above 0.
[[nodiscard]] float restHeight(const Model& model);

/// Whether the clip is marked to loop, or else named so: like "Walking_A", and not like "Walk_To_Idle".
[[nodiscard]] bool isLooping(const Clip& clip);

/// How far a bone ends from where it starts, relative to its parent.
struct SeamGap {
    int node = noNode;
    float degrees = 0;
    float distance = 0; ///< In metres, without root motion.
};

/// For each animated bone, the widest angle first.
[[nodiscard]] std::vector<SeamGap> measureLoopSeam(const Skeleton& skeleton, const Clip& clip);

struct FootContact {
    int node = noNode;
    double start = 0;
    double end = 0;
    float slide = 0; ///< The furthest that it gets from where it was planted on the moving or still ground.
};

struct Footwork {
    std::vector<int> feet = {};
    std::vector<FootContact> contacts = {};
    glm::vec3 groundVelocity{0}; ///< How the ground must move under a clip in place, for the feet to stay planted.
};

/// By name. The ball of the foot stays planted while the heel lifts, so toes are preferred.
[[nodiscard]] std::vector<int> findFeet(const Skeleton& skeleton);

/// For those feet. Under a clip that `travels`, the ground stands still.
[[nodiscard]] Footwork measureFootwork(const Skeleton& skeleton, const Clip& clip, float height, bool travels);
/// The same for those nodes as the feet.
[[nodiscard]] Footwork measureFootwork(const Skeleton& skeleton, const Clip& clip, float height, bool travels,
                                       std::vector<int> feet);

} // namespace rigscope
