#pragma once

#include "engine/anim/blend.h"
#include "engine/scene/character.h"

#include <memory>
#include <string>
#include <vector>

namespace rigscope {

/// A workspace's blend, resolved against its character: a motion that loops, and can be sampled at any time.
class BlendPreview {
public:
    BlendPreview(std::shared_ptr<const Character> character, BlendSetup setup);

    [[nodiscard]] const BlendSetup& setup() const { return setup_; }
    [[nodiscard]] double duration() const { return duration_; }

    /// Why it shows less than was set up; empty if all is well.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Indices of the character's clips; -1 for none.
    [[nodiscard]] int clipA() const { return a_; }
    [[nodiscard]] int clipB() const { return b_; }

    /// The clips that are mixed at that time, before any layers: A and B, or each point of the blend space.
    [[nodiscard]] std::vector<WeightedClip> partsAt(double time) const;

    /// The layers above those, from the lowest up.
    [[nodiscard]] std::vector<WeightedClip> layersAt(double time) const;
    /// The index among the character's clips of one of those parts or layers, which must have a clip.
    [[nodiscard]] int indexOf(const WeightedClip& part) const {
        return static_cast<int>(part.clip - character_->clips.at(0));
    }
    void sample(double time, LocalPose& out) const;

private:
    struct Layer {
        const Clip* clip;
        float weight;
        std::vector<float> mask;
        std::optional<LocalPose> reference;
    };

    int resolve(const ClipRef& ref);
    void weighSpace(const BlendSpace& space, glm::vec2 axes);
    void addLayers();

    std::shared_ptr<const Character> character_;
    BlendSetup setup_;
    std::string problem_;
    int a_ = -1;
    int b_ = -1;
    std::vector<WeightedClip> mixed_;
    std::vector<Layer> layers_;
    double duration_ = 0;
};

} // namespace rigscope
