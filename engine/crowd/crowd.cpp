#include "engine/crowd/crowd.h"

#include "engine/crowd/baked_clip.h"
#include "engine/crowd/cpu_skinning.h"
#include "engine/crowd/visibility.h"

#include <glm/gtc/matrix_transform.hpp>

#include <atomic>
#include <random>

namespace rigscope {
namespace {

/// A member's own random numbers.
class Dice {
public:
    explicit Dice(std::size_t member) : engine_(scrambled(member)) {}

    /// From 0 to below 1.
    float share() { return static_cast<float>(engine_() >> 7) / (1 << 24); }
    float within(float reach) { return (2 * share() - 1) * reach; }

private:
    /// Neighbouring seeds would start with neighbouring numbers.
    static std::uint32_t scrambled(std::uint64_t seed) {
        for (int round = 0; round < 3; ++round) seed = ((seed + 1) ^ (seed >> 29)) * 0x9E3779B97F4A7C15;
        return seed >> 33;
    }

    std::minstd_rand engine_;
};

/// Members 0 to n * n - 1 fill a square. Each new row and column goes to the other side, so it stays centred.
glm::vec2 cellOf(std::size_t member) {
    const auto side = static_cast<int>(std::sqrt(static_cast<double>(member)));
    const auto along = static_cast<int>(member - static_cast<std::size_t>(side) * side);
    const auto line = [](int nth) { return nth % 2 == 1 ? (nth + 1) / 2 : -nth / 2; };
    return along < side ? glm::vec2(line(side), line(along)) : glm::vec2(line(along - side), line(side));
}

CrowdPlacement placementOf(std::size_t member, Dice& dice, const CrowdRecipe& recipe, float cell) {
    const float variety = recipe.varied && member > 0 ? 1 : 0;
    const glm::vec2 at = (cellOf(member) + glm::vec2{dice.within(0.12F), dice.within(0.12F)} * variety) * cell;
    const Transform place{{at.x, 0, at.y},
                          glm::angleAxis(dice.within(0.5F) * variety, glm::vec3(0, 1, 0)),
                          glm::vec3(1 + dice.within(0.08F) * variety)};
    const glm::vec3 hue = glm::cos(glm::two_pi<float>() * (dice.share() + glm::vec3(0, 1, 2) / 3.F));
    return {glm::mat3x4(glm::transpose(toMatrix(place) * recipe.stance)), {1.F + (hue * 0.2F - 0.12F) * variety, 1}};
}

CrowdMember memberOf(Dice& dice, const CrowdRecipe& recipe, std::span<const Clip> clips) {
    const auto count = static_cast<int>(clips.size());
    const auto duration = [&](int clip) { return clip < count ? clips[clip].duration() : 0; };
    CrowdMember member;
    member.clip = static_cast<int>(dice.share() * static_cast<float>(std::min(recipe.clips, count)));
    member.time = dice.share() * duration(member.clip);
    member.speed = 1 + dice.within(recipe.speedSpread);
    if (dice.share() >= recipe.crossfadeShare || count == 0) return member;
    member.blendClip = (member.clip + 1) % count;
    member.blendTime = dice.share() * duration(member.blendClip);
    member.blendWeight = dice.share();
    member.blendRate = dice.share() < 0.5F ? -0.7F : 0.7F;
    return member;
}

std::uint64_t newCrowdNumber() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

/// Its clips must be baked.
CrowdReach reachOf(const CrowdMember& member, const CrowdPlacement& placement, const CrowdPoser& poser) {
    Bounds box = poser.baked(member.clip)->bounds();
    if (member.blendClip >= 0) box.add(poser.baked(member.blendClip)->bounds());
    const glm::mat3 axes = glm::transpose(glm::mat3(placement.rows));
    const float scale = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]), 1e-20F});
    // Between two clips, a limb swings through where it is in neither.
    return {glm::vec4(box.center(), 1) * placement.rows, box.radius() * scale * (member.blendClip < 0 ? 1.05F : 1.5F),
            scale};
}

} // namespace

Crowd::Crowd(CrowdModel model, CrowdPoser poser)
    : model_(std::move(model)), poser_(std::move(poser)), id_(newCrowdNumber()) {}

bool Crowd::posesOnGpu(const CrowdRecipe& recipe) const {
    bool onGpu = recipe.posedOnGpu && !poser_.clips().empty();
    for (int clip = 0; clip < std::ssize(poser_.clips()); ++clip) onGpu &= poser_.isBaked(clip);
    return onGpu;
}

Result<> Crowd::populate(std::size_t count, const CrowdRecipe& recipe) {
    if (poser_.layout().texels() != model_.layout.texels())
        return fail("the poser writes a palette of {} texels, but the model needs {}", poser_.layout().texels(),
                    model_.layout.texels());
    std::vector<CrowdMember> members;
    std::vector<CrowdPlacement> placements;
    std::vector<CrowdReach> reaches;
    const bool onGpu = posesOnGpu(recipe);
    try {
        members.reserve(count);
        placements.reserve(count);
        reaches.reserve(onGpu ? count : 0);
        if (const std::size_t texels = onGpu ? 0 : count * model_.layout.texels(); texels != palettes_.size())
            palettes_ = std::vector<glm::vec4>(texels);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory for {} instances", count);
    }

    Bounds standing;
    standing.add(model_.restBounds, recipe.stance);
    // A slim figure still swings its arms and legs.
    const float cell = recipe.spacing * std::max({standing.size().x, standing.size().z, standing.size().y / 2});
    bounds_ = {};
    for (std::size_t index = 0; index < count; ++index) {
        Dice dice(index);
        const CrowdPlacement& placement = placements.emplace_back(placementOf(index, dice, recipe, cell));
        bounds_.add(model_.restBounds, glm::mat4(glm::transpose(placement.rows)));
        CrowdMember& member = members.emplace_back(memberOf(dice, recipe, poser_.clips()));
        if (index < size() && members_[index].clip == member.clip) member.time = memberNow(index).time;
        if (onGpu) reaches.push_back(reachOf(member, placement, poser_));
    }
    reaches_ = std::move(reaches);
    recipe_ = recipe;
    isPosedOnGpu_ = onGpu;
    clock_ = 0;
    population_ = newCrowdNumber();
    members_ = std::move(members);
    placements_ = std::move(placements);
    return {};
}

void Crowd::update(double seconds, const Workers& workers, PosePath path) {
    if (std::isfinite(seconds)) clock_ += seconds;
    if (!isPosedOnGpu_) poser_.update(members_, seconds, palettes_, workers, path);
}

CrowdMember Crowd::memberNow(std::size_t member) const {
    return isPosedOnGpu_ ? poser_.advanced(members_[member], clock_) : members_[member];
}

std::span<const glm::vec4> Crowd::paletteOf(std::size_t member) const {
    return palettes().subspan(member * model_.layout.texels(), model_.layout.texels());
}

std::size_t Crowd::bytesPerMember(const CrowdRecipe& recipe) const {
    return sizeof(CrowdMember) + sizeof(CrowdPlacement) + VisibleMembers::bytesPerMember +
           (posesOnGpu(recipe) ? sizeof(CrowdReach) : model_.layout.texels() * sizeof(glm::vec4));
}

float Crowd::measureError(std::size_t samples) {
    float largest = 0;
    std::vector<glm::vec4> baked(model_.layout.texels());
    samples = std::min(samples, size());
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::size_t index = sample * size() / samples;
        CrowdMember member = memberNow(index);
        if (isPosedOnGpu_) poser_.update({&member, 1}, 0, baked);
        largest = std::max(
            largest, largestVertexError(model_, poser_.paletteFor(member), isPosedOnGpu_ ? baked : paletteOf(index)));
    }
    return largest;
}

} // namespace rigscope
