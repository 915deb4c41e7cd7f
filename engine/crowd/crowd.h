#pragma once

#include "engine/crowd/crowd_model.h"
#include "engine/crowd/poser.h"

namespace rigscope {

/// Where a member stands, and its colour.
struct CrowdPlacement {
    glm::mat3x4 rows{1}; ///< From the member's space to the world, as rowsOf() has them.
    glm::vec4 tint{1};   ///< Multiplies the base colour.
};

/// How a crowd is filled. Member i gets the same place and the same random numbers whatever the count.
struct CrowdRecipe {
    float spacing = 1;        ///< In widths of the model.
    int clips = 1;            ///< Members play the poser's first so many.
    float speedSpread = 0;    ///< Speeds lie within this share of 1.
    float crossfadeShare = 0; ///< These members fade to and from the next of the poser's clips.
    bool varied = true;       ///< Tints, headings and sizes differ a little.
    glm::mat4 stance{1};      ///< Applied to each member first.

    bool operator==(const CrowdRecipe&) const = default;
};

/// Instances of one model, standing in square rings around the origin, with their palettes.
class Crowd {
public:
    Crowd(CrowdModel model, CrowdPoser poser) : model_(std::move(model)), poser_(std::move(poser)) {}

    /// Members that were there keep their times. Fails, with the crowd as it was, if memory runs out or the
    /// poser has not the model's layout.
    [[nodiscard]] Result<> populate(std::size_t count, const CrowdRecipe& recipe);

    /// Advances and poses every member. Call it before drawing, and after populate().
    void update(double seconds, const Workers& workers, PosePath path = PosePath::fast);

    [[nodiscard]] const CrowdModel& model() const { return model_; }
    [[nodiscard]] const CrowdPoser& poser() const { return poser_; }
    [[nodiscard]] std::size_t size() const { return members_.size(); }
    [[nodiscard]] std::span<const CrowdMember> members() const { return members_; }
    [[nodiscard]] std::span<const CrowdPlacement> placements() const { return placements_; }
    [[nodiscard]] std::span<const glm::vec4> palettes() const { return palettes_; }
    [[nodiscard]] std::span<const glm::vec4> paletteOf(std::size_t member) const;

    /// Holds all members at rest.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// What each member takes in memory, its palette and its entry in a frame's list of visible members included.
    [[nodiscard]] std::size_t bytesPerMember() const;

    /// The largest vertex error of the palettes against the reference path, over that many members evenly spread.
    [[nodiscard]] float measureError(std::size_t samples);

private:
    CrowdModel model_;
    CrowdPoser poser_;
    std::vector<CrowdMember> members_;
    std::vector<CrowdPlacement> placements_;
    std::vector<glm::vec4> palettes_;
    Bounds bounds_;
};

} // namespace rigscope
