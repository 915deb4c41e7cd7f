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
    bool posedOnGpu = false;  ///< The crowd then keeps no palettes, if all its clips are baked.

    bool operator==(const CrowdRecipe&) const = default;
};

/// A sphere in the world that holds a member at any time.
struct CrowdReach {
    glm::vec3 center;
    float radius;
    float scale; ///< Of the member's placement.
};

/// Instances of one model, standing in square rings around the origin, with their palettes.
class Crowd {
public:
    Crowd(CrowdModel model, CrowdPoser poser);

    /// Members that were there keep their times. Fails, with the crowd as it was, if memory runs out or the
    /// poser has not the model's layout.
    [[nodiscard]] Result<> populate(std::size_t count, const CrowdRecipe& recipe);

    /// Advances and poses every member. Call it before drawing, and after populate(). If the GPU poses them, only the
    /// clock moves.
    void update(double seconds, const Workers& workers, PosePath path = PosePath::fast);

    [[nodiscard]] const CrowdModel& model() const { return model_; }
    [[nodiscard]] const CrowdPoser& poser() const { return poser_; }
    [[nodiscard]] std::size_t size() const { return members_.size(); }
    [[nodiscard]] const CrowdRecipe& recipe() const { return recipe_; }

    /// If so, palettes() is empty, paletteOf() must not be called, and members() are as populate() left them.
    [[nodiscard]] bool isPosedOnGpu() const { return isPosedOnGpu_; }
    /// Empty unless the GPU poses the crowd.
    [[nodiscard]] std::span<const CrowdReach> reaches() const { return reaches_; }
    /// Seconds since populate().
    [[nodiscard]] double clock() const { return clock_; }
    [[nodiscard]] CrowdMember memberNow(std::size_t member) const;

    /// id() is unique in the program. population() changes with each populate().
    [[nodiscard]] std::uint64_t id() const { return id_; }
    [[nodiscard]] std::uint64_t population() const { return population_; }

    [[nodiscard]] std::span<const CrowdMember> members() const { return members_; }
    [[nodiscard]] std::span<const CrowdPlacement> placements() const { return placements_; }
    [[nodiscard]] std::span<const glm::vec4> palettes() const { return palettes_; }
    [[nodiscard]] std::span<const glm::vec4> paletteOf(std::size_t member) const;

    /// Holds all members at rest.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// What each member takes in memory, its palette and its entry in a frame's list of visible members included.
    [[nodiscard]] std::size_t bytesPerMember() const { return bytesPerMember(recipe_); }
    /// The same, if the crowd were populated by that recipe.
    [[nodiscard]] std::size_t bytesPerMember(const CrowdRecipe& recipe) const;

    /// The largest vertex error of the palettes against the reference path, over that many members evenly spread.
    /// If the GPU poses them, it is that of the baked clips that the GPU is given.
    [[nodiscard]] float measureError(std::size_t samples);

private:
    [[nodiscard]] bool posesOnGpu(const CrowdRecipe& recipe) const;

    CrowdModel model_;
    CrowdPoser poser_;
    std::vector<CrowdMember> members_;
    std::vector<CrowdPlacement> placements_;
    std::vector<glm::vec4> palettes_;
    std::vector<CrowdReach> reaches_;
    Bounds bounds_;
    CrowdRecipe recipe_;
    bool isPosedOnGpu_ = false;
    double clock_ = 0;
    std::uint64_t id_;
    std::uint64_t population_ = 0;
};

} // namespace rigscope
