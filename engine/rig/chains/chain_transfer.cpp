#include "engine/rig/chains/exact.h"
#include "engine/rig/chains/mapped.h"
#include "engine/rig/chains/morphs.h"

#include <algorithm>
#include <variant>

namespace rigscope {

namespace chains {
namespace {

bool animatesOnlyMorphs(const Model& model) {
    return !model.clips.empty() && std::ranges::all_of(model.clips, [](const Clip& clip) {
        return std::ranges::count(clip.channels(), Property::weights, &Channel::property) ==
               std::ssize(clip.channels());
    });
}

} // namespace
} // namespace chains

struct ChainTransfer::Plan {
    using Bones = std::variant<chains::ExactTransfer, chains::MappedTransfer>;

    Skeleton source;
    Skeleton target;
    Bones bones;
    chains::MorphTransfer morphs;
};

bool isSameRig(const Model& source, const Model& target, const BoneMap& map) {
    return chains::ExactTransfer::between(source, target, map).has_value();
}

Result<ChainTransfer> ChainTransfer::create(const Model& source, const Model& target, const BoneMap& map,
                                            std::span<const ChainPair> chains) {
    const auto with = [&](Plan::Bones bones) {
        return ChainTransfer(std::make_shared<Plan>(
            Plan{source.skeleton, target.skeleton, std::move(bones), {source.skeleton, target.skeleton}}));
    };
    if (const Result<> named = chains::checkNames(source, target, map); !named) return errorOf(named);
    if (chains.empty())
        if (std::optional exact = chains::ExactTransfer::between(source, target, map)) return with(std::move(*exact));
    // A file of facial clips has no bones to pair.
    if (chains.empty() && map.empty() && chains::animatesOnlyMorphs(source) &&
        !chains::MorphTransfer(source.skeleton, target.skeleton).empty())
        return with(chains::ExactTransfer());
    return chains::MappedTransfer::between(source, target, map, chains).map(with);
}

bool ChainTransfer::isExact() const {
    return std::holds_alternative<chains::ExactTransfer>(plan_->bones);
}

glm::mat4 ChainTransfer::placement() const {
    return std::visit([](const auto& bones) { return bones.placement(); }, plan_->bones);
}

Result<Clip> ChainTransfer::apply(const Clip& clip) const {
    if (!clip.fits(plan_->source))
        return fail("clip '{}' does not belong to the rig that it is retargeted from", clip.label());
    std::vector<Channel> channels =
        std::visit([&](const auto& bones) { return bones.apply(plan_->source, plan_->target, clip); }, plan_->bones);
    std::ranges::move(plan_->morphs.apply(clip), std::back_inserter(channels));
    return clip.withChannels(plan_->target, std::move(channels));
}

} // namespace rigscope
