#include "engine/anim/blend.h"

namespace rigscope {

bool blendPoses(const LocalPose& from, const LocalPose& to, float weight, LocalPose& out) {
    if (from.transforms.size() != to.transforms.size() || from.morphWeights.size() != to.morphWeights.size())
        return false;
    out.transforms.resize(from.transforms.size());
    out.morphWeights.resize(from.morphWeights.size());
    for (std::size_t i = 0; i < out.transforms.size(); ++i)
        out.transforms[i] = mix(from.transforms[i], to.transforms[i], weight);
    for (std::size_t i = 0; i < out.morphWeights.size(); ++i)
        out.morphWeights[i] = glm::mix(from.morphWeights[i], to.morphWeights[i], weight);
    return true;
}

} // namespace rigscope
