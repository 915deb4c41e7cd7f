#include "engine/io/importer/collada/clips.h"

#include "engine/io/importer/collada/node_motion.h"

#include <set>

namespace rigscope::collada {
namespace {

struct ClipPlan {
    std::string name;
    TimeRange range = {};
    std::vector<pugi::xml_node> channels = {};
};

std::vector<pugi::xml_node> channelsUnder(const pugi::xml_node& animation) {
    std::vector<pugi::xml_node> channels;
    for (const pugi::xpath_node& found : animation.select_nodes(".//channel")) channels.push_back(found.node());
    return channels;
}

std::vector<ClipPlan> declaredClips(const pugi::xml_node& root, const Index& index) {
    const auto seconds = [](const pugi::xml_attribute& attribute) {
        return attribute.empty() ? std::nullopt : std::optional(numberOf(attribute.value()));
    };
    std::vector<ClipPlan> plans;
    for (const pugi::xpath_node& found : root.select_nodes("library_animation_clips/animation_clip")) {
        const pugi::xml_node clip = found.node();
        ClipPlan plan{titleOf(clip), {seconds(clip.attribute("start")).value_or(0), seconds(clip.attribute("end"))}};
        if (plan.range.end <= plan.range.start) plan.range.end.reset();
        for (const pugi::xml_node instance : clip.children("instance_animation"))
            std::ranges::copy(channelsUnder(index[instance.attribute("url").value()]),
                              std::back_inserter(plan.channels));
        if (!plan.channels.empty()) plans.push_back(std::move(plan));
    }
    return plans;
}

/// Animations play together, until one of them has a target that is taken: that starts another clip.
std::vector<ClipPlan> impliedClips(const pugi::xml_node& root) {
    std::vector<ClipPlan> plans;
    std::set<std::string_view> taken;
    for (const pugi::xpath_node& found : root.select_nodes("library_animations/animation")) {
        const std::vector<pugi::xml_node> channels = channelsUnder(found.node());
        const auto isTaken = [&](const pugi::xml_node& channel) {
            return taken.contains(channel.attribute("target").value());
        };
        bool startsClip = plans.empty() || std::ranges::any_of(channels, isTaken);
        for (const pugi::xml_node& channel : channels) {
            if (startsClip || isTaken(channel)) {
                plans.push_back({titleOf(std::exchange(startsClip, false) ? found.node() : channel.parent())});
                taken.clear();
            }
            taken.insert(channel.attribute("target").value());
            plans.back().channels.push_back(channel);
        }
    }
    return plans;
}

class ClipReader {
public:
    ClipReader(const Index& index, const Morphs& morphs, const NodesByName& nodes, Draft& draft)
        : index_(index), morphs_(morphs), nodes_(nodes), draft_(draft) {}

    DraftClip read(const ClipPlan& plan) {
        std::map<int, NodeMotion> motions;
        for (const pugi::xml_node& element : plan.channels) {
            const Channel channel(element, index_);
            if (channel.times.empty()) continue;
            const bool isPlayed = assign(channel, motions);
            if (!channel.moves()) continue;
            if (!isPlayed)
                draft_.warnOnce("unsupported-channel", Severity::warning,
                                fmt::format("A channel animates '{}', which is neither a node's transform nor a morph "
                                            "weight, and is not played.",
                                            element.attribute("target").value()),
                                "Bake it into the joints, or export the file as glTF 2.0 or FBX.");
            else if (channel.isCurved)
                draft_.warnOnce(
                    "collada-interpolation", Severity::warning,
                    "Some keys are curved. They are shown joined by straight lines, so poses between keys may differ.",
                    "Export with the animation sampled at every frame, or as glTF 2.0 or FBX.");
        }
        DraftClip clip{plan.name, plan.range.end ? *plan.range.end - plan.range.start.value_or(0) : 0};
        for (auto& [node, motion] : motions) motion.bake(node, plan.range, clip);
        return clip;
    }

private:
    bool assign(const Channel& channel, std::map<int, NodeMotion>& motions) const {
        bool isPlayed = false;
        const auto offerTo = [&](std::string_view id, bool (NodeMotion::*add)(const Channel&)) {
            for (auto [node, end] = nodes_.equal_range(id); node != end; ++node) {
                NodeMotion& motion =
                    motions.try_emplace(node->second, index_[id], draft_.nodes[node->second]).first->second;
                isPlayed = (motion.*add)(channel) || isPlayed;
            }
        };
        if (!channel.sid.empty()) offerTo(channel.id, &NodeMotion::addTransformChannel);
        // The weights go by their source or by its array, with or without a node's id in front.
        const pugi::xml_node weights = index_[channel.sid.empty() ? channel.id : channel.sid];
        for (const pugi::xml_node source : {weights, weights.parent()})
            for (auto [user, end] = morphs_.users.equal_range(source); user != end; ++user)
                offerTo(user->second, &NodeMotion::addMorphChannel);
        return isPlayed;
    }

    const Index& index_;
    const Morphs& morphs_;
    const NodesByName& nodes_;
    Draft& draft_;
};

} // namespace

void readClips(const pugi::xml_node& root, const Index& index, const Morphs& morphs, const NodesByName& nodes,
               const std::string& fileName, Draft& draft) {
    std::vector<ClipPlan> plans = declaredClips(root, index);
    if (plans.empty()) {
        plans = impliedClips(root);
        if (plans.size() == 1) plans[0].name = fileName;
    }
    ClipReader reader(index, morphs, nodes, draft);
    for (const ClipPlan& plan : plans)
        if (DraftClip clip = reader.read(plan); !clip.channels.empty()) draft.clips.push_back(std::move(clip));
}

} // namespace rigscope::collada
