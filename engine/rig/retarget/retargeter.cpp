#include "engine/rig/chains/morphs.h"
#include "engine/rig/retarget/transfer.h"

namespace rigscope {
namespace retargeting {

/// One of the two rigs, be it a humanoid or not.
struct Party {
    ModelPtr model;
    Result<Humanoid> humanoid;
    ReferencePose reference = {};
};

namespace {

bool needsRoles(const RetargetSetup& setup) {
    return setup.source != RetargetSide() || setup.target != RetargetSide() || setup.options.rotationsOnly ||
           setup.options.armsClear;
}

Result<Body> bodyOf(const Party& party, const RetargetSide& side) {
    if (!party.humanoid) return failIn(party.model->file, "{}", party.humanoid.error().cause);
    return measureBody(party.model, *party.humanoid, side);
}

glm::mat4 placementOf(const Plan& plan) {
    return toMatrix({.rotation = plan.target.stageAxes}) *
           toMatrix({plan.target.spot, unrotated, glm::vec3(plan.scale)}) *
           toMatrix({-plan.source.spot - plan.sourceStart, glm::conjugate(plan.source.stageAxes)});
}

} // namespace
} // namespace retargeting

struct Retargeter::State {
    retargeting::Party source;
    retargeting::Party target;
    chains::MorphTransfer morphs;
    std::unique_ptr<const retargeting::Plan> plan = {}; ///< Whenever both are humanoids, if only to measure by.
    std::unique_ptr<const ChainTransfer> direct = {};   ///< For every method but the humanoid one.
};

std::string_view toString(RetargetMethod method) {
    constexpr std::array names = {"exact", "humanoid", "chains"};
    return names[static_cast<int>(method)];
}

Result<Retargeter> Retargeter::create(ModelPtr source, ModelPtr target, const RetargetSetup& setup) {
    using namespace retargeting;
    assert(source && target);
    const auto partyOf = [](const ModelPtr& model, const RetargetSide& side) {
        return Party{model, findHumanoid(*model, side.roles), {restPose(model->skeleton)}};
    };
    auto state = std::make_shared<State>(
        State{partyOf(source, setup.source), partyOf(target, setup.target), {source->skeleton, target->skeleton}});

    Result<Body> from = bodyOf(state->source, setup.source);
    Result<Body> to = bodyOf(state->target, setup.target);
    if (from) state->source.reference = from->reference;
    if (to) state->target.reference = to->reference;
    if (from && to) state->plan = std::make_unique<Plan>(makePlan(std::move(*from), std::move(*to), setup.options));

    const bool isMapped = !setup.bones.empty() || !setup.chains.empty();
    if (state->plan && !isMapped && (needsRoles(setup) || !isSameRig(*source, *target)))
        return Retargeter(std::move(state));

    // Roles or corrections that were given by hand and do not work are the user's to fix, not to be passed over.
    const bool hasRoles = setup.source != RetargetSide() || setup.target != RetargetSide();
    Result<ChainTransfer> direct = ChainTransfer::create(*source, *target, setup.bones, setup.chains);
    if (!isMapped && !state->plan && (!direct || hasRoles)) {
        Error error = from ? to.error() : from.error();
        if (!hasRoles) error.cause += ". The two rigs share too few bone names, so retargeting needs a map of bones";
        return tl::unexpected(error);
    }
    if (!direct) return errorOf(direct);
    state->direct = std::make_unique<ChainTransfer>(std::move(*direct));
    return Retargeter(std::move(state));
}

Result<Clip> Retargeter::apply(const Clip& sourceClip) const {
    const Model& source = *state_->source.model;
    if (!sourceClip.fits(source.skeleton))
        return failIn(source.file, "clip '{}' is not one for this file's rig", sourceClip.label());
    if (state_->direct) return state_->direct->apply(sourceClip);

    std::vector<Channel> channels = retargeting::transferClip(*state_->plan, sourceClip);
    if (!std::ranges::all_of(channels, [](const Channel& channel) { return isFinite(channel.curve->values); }))
        return failIn(source.file, "clip '{}' moves or scales its bones too far to retarget", sourceClip.label());
    std::ranges::move(state_->morphs.apply(sourceClip), std::back_inserter(channels));
    return sourceClip.withChannels(state_->target.model->skeleton, std::move(channels));
}

RetargetQuality Retargeter::measure(const Clip& sourceClip, const Clip& result) const {
    assert(sourceClip.fits(state_->source.model->skeleton) && result.fits(state_->target.model->skeleton));
    return state_->plan ? retargeting::measureQuality(*state_->plan, sourceClip, result) : RetargetQuality();
}

RetargetMethod Retargeter::method() const {
    if (!state_->direct) return RetargetMethod::humanoid;
    return state_->direct->isExact() ? RetargetMethod::exact : RetargetMethod::chains;
}

const Humanoid* Retargeter::sourceHumanoid() const {
    return state_->source.humanoid ? &*state_->source.humanoid : nullptr;
}

const Humanoid* Retargeter::targetHumanoid() const {
    return state_->target.humanoid ? &*state_->target.humanoid : nullptr;
}

const ReferencePose& Retargeter::sourceReference() const {
    return state_->source.reference;
}

const ReferencePose& Retargeter::targetReference() const {
    return state_->target.reference;
}

glm::mat4 Retargeter::sourceToTarget() const {
    if (state_->direct) return state_->direct->placement();
    return retargeting::placementOf(*state_->plan);
}

} // namespace rigscope
