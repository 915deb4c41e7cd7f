#include "engine/crowd/poser.h"

#include "engine/anim/blend.h"
#include "engine/crowd/pose_kernel.h"

#include <atomic>

namespace rigscope {
namespace {

using kernel::batchSize;

void advanceLooping(double& time, double step, double duration) {
    time += step;
    if (time >= 0 && time < duration) return;
    time = std::isfinite(time) ? wrapTime(time, duration, Wrap::loop) : 0;
}

void advanceFade(CrowdMember& member, double seconds) {
    const double weight = member.blendWeight + member.blendRate * seconds;
    if (weight >= 0 && weight <= 1) {
        member.blendWeight = static_cast<float>(weight);
        return;
    }
    const double there = std::isfinite(weight) ? wrapPhase(weight, 1, Wrap::pingPong).seconds : 0;
    member.blendWeight = static_cast<float>(there > 1 ? 2 - there : there);
    if (there > 1) member.blendRate = -member.blendRate;
}

} // namespace

struct CrowdPoser::State {
    struct Playable {
        double duration;
        std::optional<BakedClip> baked;
    };

    struct alignas(64) ThreadMemory {
        kernel::Scratch scratch;
        std::vector<glm::vec4> batchPalettes;
        Pose pose;
    };

    struct Update {
        std::span<CrowdMember> members;
        double seconds;
        std::span<glm::vec4> palettes;
        PosePath path;

        std::atomic<bool> clipsExist = true;
    };

    [[nodiscard]] const Clip* clipAt(int index) const {
        return index >= 0 && index < std::ssize(clips) ? &clips[index] : nullptr;
    }

    void moveOn(CrowdMember& member, double seconds) const {
        const auto play = [&](int clip, double& time) {
            if (static_cast<std::size_t>(clip) < playables.size())
                advanceLooping(time, seconds * member.speed, playables[clip].duration);
        };
        play(member.clip, member.time);
        if (member.blendClip < 0) return;
        play(member.blendClip, member.blendTime);
        advanceFade(member, seconds);
    }

    /// False if the tuned path cannot play that clip.
    bool locate(int clip, double time, BakedClip::Position& position) const {
        if (static_cast<std::size_t>(clip) >= playables.size()) return false;
        const std::optional<BakedClip>& baked = playables[clip].baked;
        if (baked) position = baked->locate(time);
        return baked.has_value();
    }

    /// Returns a bit for each member that the reference path has to pose.
    unsigned advance(std::span<CrowdMember> members, double seconds, kernel::Batch& batch) const {
        unsigned unbaked = 0;
        batch.blends = false;
        for (std::size_t lane = 0; lane < members.size(); ++lane) {
            CrowdMember& member = members[lane];
            moveOn(member, seconds);
            bool baked = locate(member.clip, member.time, batch.from[lane]);
            batch.to[lane] = batch.from[lane];
            batch.weights[lane] = 0;
            if (member.blendClip >= 0) {
                baked &= locate(member.blendClip, member.blendTime, batch.to[lane]);
                batch.weights[lane] = member.blendWeight;
                batch.blends = true;
            }
            unbaked |= (baked ? 0U : 1U) << lane;
        }
        return unbaked;
    }

    bool poseByReference(const CrowdMember& member, Pose& pose, std::span<glm::vec4> palette) const {
        const Clip* other = clipAt(member.blendClip);
        sampleClip(skeleton, clipAt(member.clip), member.time, pose.local);
        if (other) blendClip(skeleton, *other, member.blendTime, member.blendWeight, pose.local);
        computeModelSpace(skeleton, pose.local.transforms, pose.model);
        layout.write(pose, palette);
        return clipAt(member.clip) && (other || member.blendClip < 0);
    }

    void run(Update& update, std::size_t first, std::size_t last, ThreadMemory& memory) const {
        const std::size_t texels = layout.texels();
        // Lanes without a baked member keep whatever they played last, so they need something to start with.
        kernel::Batch batch{};
        batch.from.fill({idleSegment.data(), 0});
        batch.to = batch.from;
        for (; first < last; first += batchSize) {
            const std::span members = update.members.subspan(first, std::min<std::size_t>(batchSize, last - first));
            const std::span target = update.palettes.subspan(first * texels, members.size() * texels);
            const bool isWhole = members.size() == batchSize;
            const std::span palettes = isWhole ? target : std::span(memory.batchPalettes);
            batch.isFollowed = first + std::size_t{2} * batchSize <= last;

            unsigned byReference = advance(members, update.seconds, batch);
            if (update.path == PosePath::reference)
                byReference = ~0U;
            else
                byReference |= kernel::evaluate(plan, batch, memory.scratch, palettes.data(), texels);
            for (std::size_t lane = 0; byReference != 0 && lane < members.size(); ++lane)
                if ((byReference >> lane & 1) != 0 &&
                    !poseByReference(members[lane], memory.pose, palettes.subspan(lane * texels, texels)))
                    update.clipsExist = false;

            if (!isWhole) std::ranges::copy(palettes.first(target.size()), target.begin());
        }
    }

    Skeleton skeleton;
    std::vector<Clip> clips;
    PaletteLayout layout;
    TrackPlan plan{skeleton, clips, layout};
    std::vector<glm::vec4> idleSegment = std::vector(2 * plan.tracks.size(), glm::vec4(0.5F));
    std::vector<Playable> playables = {};
    std::size_t bakedBytes = 0;
    std::vector<ThreadMemory> threads = {};
};

CrowdPoser::CrowdPoser(std::unique_ptr<State> state) : state_(std::move(state)) {}
CrowdPoser::CrowdPoser(CrowdPoser&& other) noexcept = default;
CrowdPoser& CrowdPoser::operator=(CrowdPoser&& other) noexcept = default;
CrowdPoser::~CrowdPoser() = default;

Result<CrowdPoser> CrowdPoser::create(Skeleton skeleton, std::vector<Clip> clips, PaletteLayout layout,
                                      const Progress& progress, std::size_t mostBytes) {
    for (const Clip& clip : clips)
        if (!clip.fits(skeleton)) return fail("the clip '{}' belongs to another skeleton", clip.label());
    if (std::ssize(layout.morphReach) != skeleton.morphCount() ||
        !std::ranges::all_of(layout.entries, [&](const PaletteSlot& slot) { return skeleton.contains(slot.node); }))
        return fail("the palette layout belongs to another skeleton");

    auto state = std::make_unique<State>(std::move(skeleton), std::move(clips), std::move(layout));
    for (const Clip& clip : state->clips) {
        if (!progress.proceed(static_cast<float>(state->playables.size()) / static_cast<float>(state->clips.size())))
            return cancelled();
        std::optional<BakedClip> baked = BakedClip::bake(state->skeleton, clip, state->plan, state->layout,
                                                         mostBytes - std::min(mostBytes, state->bakedBytes));
        state->bakedBytes += baked ? baked->bytes() : 0;
        state->playables.push_back({clip.duration(), std::move(baked)});
    }
    return CrowdPoser(std::move(state));
}

bool CrowdPoser::update(std::span<CrowdMember> members, double seconds, std::span<glm::vec4> palettes,
                        const Workers& workers, PosePath path) {
    State& state = *state_;
    if (palettes.size() != members.size() * state.layout.texels() || !std::isfinite(seconds)) return false;
    while (std::ssize(state.threads) < workers.threads())
        state.threads.push_back({kernel::Scratch(state.plan), std::vector<glm::vec4>(batchSize * state.layout.texels()),
                                 restPose(state.skeleton)});

    State::Update update{members, seconds, palettes, path};
    workers.share(members.size(), std::size_t{8} * batchSize, [&](std::size_t first, std::size_t last, int thread) {
        state.run(update, first, last, state.threads[thread]);
    });
    return update.clipsExist;
}

CrowdMember CrowdPoser::advanced(CrowdMember member, double seconds) const {
    state_->moveOn(member, seconds);
    return member;
}

std::vector<glm::vec4> CrowdPoser::paletteFor(const CrowdMember& member) const {
    std::vector<glm::vec4> palette(state_->layout.texels());
    Pose pose = restPose(state_->skeleton);
    state_->poseByReference(member, pose, palette);
    return palette;
}

const BakedClip* CrowdPoser::baked(int clip) const {
    if (!state_->clipAt(clip)) return nullptr;
    const std::optional<BakedClip>& made = state_->playables[clip].baked;
    return made ? &*made : nullptr;
}

const TrackPlan& CrowdPoser::plan() const {
    return state_->plan;
}

const PaletteLayout& CrowdPoser::layout() const {
    return state_->layout;
}

std::span<const Clip> CrowdPoser::clips() const {
    return state_->clips;
}

bool CrowdPoser::isBaked(int clip) const {
    return baked(clip) != nullptr;
}

std::size_t CrowdPoser::bakedBytes() const {
    return state_->bakedBytes;
}

} // namespace rigscope
