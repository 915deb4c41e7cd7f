#pragma once

#include "engine/anim/clip.h"
#include "engine/core/progress.h"
#include "engine/crowd/member.h"
#include "engine/crowd/palette_layout.h"
#include "engine/crowd/workers.h"

namespace rigscope {

enum class PosePath : std::uint8_t {
    fast,      ///< Baked clips and SIMD. No vertex is further than 1e-3 of the model's size from the reference.
    reference, ///< The sampler and the blend of engine/anim.
};

class BakedClip;
struct TrackPlan;

/// Advances and poses many instances of one skeleton, each at its own time.
class CrowdPoser {
public:
    static constexpr std::size_t usualBakeBytes = std::size_t{256} << 20;

    /// Bakes the clips, in at most `mostBytes` together. One that cannot be baked closely enough in what is left plays
    /// through the reference path. Fails on a clip or a layout of another skeleton, and when it is stopped.
    [[nodiscard]] static Result<CrowdPoser> create(Skeleton skeleton, std::vector<Clip> clips, PaletteLayout layout,
                                                   const Progress& progress = {},
                                                   std::size_t mostBytes = usualBakeBytes);
    CrowdPoser(CrowdPoser&& other) noexcept;
    CrowdPoser& operator=(CrowdPoser&& other) noexcept;
    ~CrowdPoser();

    /// Advances each member and writes its palette, one after another. Allocates only for a number of threads that it
    /// has not seen. False, with nothing done, if `palettes` has not the right size or `seconds` is not finite.
    /// Also false if a member names a clip that does not exist; the rest pose stands in for it.
    bool update(std::span<CrowdMember> members, double seconds, std::span<glm::vec4> palettes,
                const Workers& workers = Workers(), PosePath path = PosePath::fast);

    /// The member as it is that many seconds later.
    [[nodiscard]] CrowdMember advanced(CrowdMember member, double seconds) const;

    /// One palette, by the reference path.
    [[nodiscard]] std::vector<glm::vec4> paletteFor(const CrowdMember& member) const;

    /// For evaluating poses elsewhere. Null for a clip that is not baked.
    [[nodiscard]] const BakedClip* baked(int clip) const;
    [[nodiscard]] const TrackPlan& plan() const;

    [[nodiscard]] const PaletteLayout& layout() const;
    [[nodiscard]] std::span<const Clip> clips() const;
    [[nodiscard]] bool isBaked(int clip) const;
    [[nodiscard]] std::size_t bakedBytes() const;

private:
    struct State;
    explicit CrowdPoser(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace rigscope
