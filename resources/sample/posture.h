#pragma once

#include "engine/anim/clip.h"
#include "resources/sample/rig.h"

#include <functional>
#include <map>
#include <string>

namespace rigscope::sample {

/// One frame of the mannequin, set the way an animator would. Angles are degrees, given as for the left side.
class Posture {
public:
    explicit Posture(const Rig& rig) : rig_(&rig) {}

    /// Set the hips before the feet, which stay where they are put.
    void hips(const glm::vec3& offset, const glm::vec3& angles);
    void turn(const std::string& bone, const glm::vec3& angles);

    /// `out` lifts the arm sideways from hanging, `forward` swings it, and `twist` turns it outwards about its length.
    void arm(Side side, float out, float forward, float elbow, float twist = 0);

    /// Moves the ball of the foot from where it is at rest. `pitch` lifts the heel; the knee bends to suit.
    void foot(Side side, const glm::vec3& offset, float pitch = 0);

    void blink(float weight) { blink_ = weight; }

    /// Keys the joints that `pose` sets, at 30 frames a second. It gets the phase, from 0 to 1.
    [[nodiscard]] static Clip bake(const Rig& rig, std::string name, int frames,
                                   const std::function<void(Posture&, float)>& pose);

private:
    void set(std::string_view part, Side side, const glm::quat& leftTurn);

    const Rig* rig_;
    std::map<std::string, glm::quat> turns_;
    glm::vec3 hipsOffset_{0};
    float blink_ = 0;
};

} // namespace rigscope::sample
