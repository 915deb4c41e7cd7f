#include "engine/anim/pose.h"
#include "engine/core/text.h"
#include "engine/inspect/pair_checks.h"

#include <algorithm>

namespace rigscope {
namespace {

/// A joint that both files have, under the same parent.
struct SharedJoint {
    int node;
    int partner;
    bool isRoot;
};

class RestComparison {
public:
    RestComparison(const RigPair& pair, const Thresholds& thresholds, Findings& out)
        : character_(pair.character), other_(pair.other), thresholds_(thresholds), out_(out) {
        for (int node = 0; node < character_.skeleton.size(); ++node)
            if (character_.jointIndex[node] >= 0 && character_.partner[node] != noNode && !pair.isReparented(node))
                joints_.push_back(
                    {node, character_.partner[node], RigPair::jointParent(character_, other_, node) == noNode});
    }

    /// A file of clips often rests in whatever frame was showing. Then joints are rotated, but the clips key them all,
    /// and each joint is where the character has it along its parent's axes.
    bool checkRestsInAFrame() {
        if (!other_.model.instances.empty()) return false;
        const std::vector<bool> animated = animatedNodes(other_.skeleton, other_.model.clips);
        std::vector<int> rotated;
        bool swings = false;
        for (const SharedJoint& joint : joints_) {
            const glm::vec3 own = character_.skeleton.node(joint.node).rest.translation;
            const glm::vec3 other = other_.skeleton.node(joint.partner).rest.translation;
            if (!joint.isRoot && glm::distance(own, other) > 0.05F * glm::length(own) + 1e-4F &&
                !slides_[joint.partner])
                return false;
            const glm::vec3 way =
                originOf(characterRest_.model[joint.node]) - originOf(otherRest_.model[joint.partner]);
            swings |= glm::length(way) > 0.02F * modelLength(character_, characterRest_, joint.node) + 1e-4F;
            if (localTurn(joint) <= thresholds_.restRotationWarning) continue;
            if (!animated[joint.partner]) return false;
            rotated.push_back(joint.partner);
        }
        // Bones that are only rolled about themselves have other axes, not another pose. And Maya's frame may lie
        // outside the take that was exported.
        const bool isMostOfTheRig =
            !other_.model.source.isGltf() && rotated.size() >= 4 && 3 * rotated.size() >= joints_.size();
        if (rotated.empty() || !swings || !(isMostOfTheRig || isAFrame(rotated))) return false;
        add("rest-rotation", Severity::info, noNode,
            fmt::format("The rest pose of {} is a frame of its motion, not the character's. Its bones have the same "
                        "axes, so its clips play right.",
                        other_.model.fileName()),
            "For an engine that retargets from the rest pose, export the clips with the rig in its bind pose.");
        return true;
    }

    /// Returns whether it was reported, since that explains the roots' rest rotations.
    bool checkUpAxis() {
        for (const SharedJoint& joint : joints_) {
            if (!joint.isRoot) continue;
            const float local = localTurn(joint);
            const float whole = degreesBetween(decompose(characterRest_.model[joint.node]).rotation,
                                               decompose(otherRest_.model[joint.partner]).rotation);
            for (const float turn : {90.F, 180.F}) {
                if (std::abs(local - turn) > 2 && std::abs(whole - turn) > 2) continue;
                add("up-axis", Severity::error, joint.node,
                    fmt::format("The root '{}' is rotated by {:.0f} degrees in {}: the files differ in which axis is "
                                "up or forward.",
                                character_.skeleton.label(joint.node), turn, other_.model.fileName()),
                    "Export both files with the same up and forward axes.");
                return true;
            }
        }
        return false;
    }

    void checkRotations(bool skipRoots) {
        struct Chain {
            int widestNode = noNode;
            float widest = 0;
        };
        std::map<int, Chain> chains;
        std::vector<int> chainStart(character_.skeleton.size(), noNode);
        for (const SharedJoint& joint : joints_) {
            const float degrees = localTurn(joint);
            if (degrees <= thresholds_.restRotationWarning || (joint.isRoot && skipRoots)) continue;
            const int above = joint.isRoot ? noNode : chainStart[RigPair::jointParent(character_, other_, joint.node)];
            chainStart[joint.node] = above == noNode ? joint.node : above;
            if (Chain& chain = chains[chainStart[joint.node]]; degrees > chain.widest + 0.05F)
                chain = {joint.node, degrees};
        }
        const Skeleton& skeleton = character_.skeleton;
        for (const auto& [start, chain] : chains)
            add("rest-rotation", chain.widest > thresholds_.restRotationError ? Severity::error : Severity::warning,
                start,
                fmt::format("At rest, '{}' is rotated differently in {}, by {:.1f} degrees{}.", skeleton.label(start),
                            other_.model.fileName(), chain.widest,
                            chain.widestNode == start || chain.widestNode == noNode
                                ? ""
                                : fmt::format(" at '{}' below it", skeleton.label(chain.widestNode))),
                "Export both files from the same rest pose, with the same bone axes.");
    }

    /// Where a file has no rest rotations, as BVH has none, its rest pose is all in the offsets.
    void checkDirections() {
        std::vector<int> children(character_.skeleton.size());
        float longest = 0;
        for (const SharedJoint& joint : joints_) {
            if (joint.isRoot) continue;
            ++children[RigPair::jointParent(character_, other_, joint.node)];
            longest = std::max(longest, localLengths(joint).first);
        }
        std::vector<std::string> bones;
        std::pair<float, int> widest(0, noNode);
        for (const SharedJoint& joint : joints_) {
            // Where several joints hang from one, or it is the root, their directions are a matter of build.
            const int parent = character_.skeleton.node(joint.node).parent;
            const auto [own, other] = localLengths(joint);
            if (parent == noNode || children[parent] != 1 || slides_[joint.partner] || own < 0.2F * longest ||
                other == 0 || RigPair::jointParent(character_, other_, parent) == noNode)
                continue;
            const float cosine = glm::dot(character_.skeleton.node(joint.node).rest.translation,
                                          other_.skeleton.node(joint.partner).rest.translation) /
                                 (own * other);
            const float degrees = glm::degrees(std::acos(std::clamp(cosine, -1.F, 1.F)));
            if (degrees <= thresholds_.restRotationWarning) continue;
            bones.push_back(character_.skeleton.label(parent));
            if (degrees > widest.first + 0.05F) widest = {degrees, parent};
        }
        if (bones.empty()) return;
        add("rest-direction", widest.first > thresholds_.restRotationError ? Severity::error : Severity::warning,
            widest.second,
            fmt::format("At rest, {} {} another way in {}, by up to {:.1f} degrees, though the rotations agree.",
                        quotedList(bones), bones.size() == 1 ? "points" : "point", other_.model.fileName(),
                        widest.first),
            "Retarget the clips, or export both files from the same rest pose.");
    }

    /// Returns the factor that the other file's keyed translations are off by: 1 if the units agree.
    float checkUnit() {
        const float local = commonUnit([&](const SharedJoint& joint) { return localLengths(joint); });
        const float whole = commonUnit([&](const SharedJoint& joint) {
            return std::pair(modelLength(character_, characterRest_, joint.node),
                             modelLength(other_, otherRest_, joint.partner));
        });
        if (const float factor = local != 1 ? local : whole; factor != 1)
            add("unit-scale", Severity::error, noNode,
                fmt::format(
                    "Bones are about {:.4g} times as long in {} as in {}: the files differ in their unit of length.",
                    factor, other_.model.fileName(), character_.model.fileName()),
                "Export both files in the same unit, with the scale applied.");
        return local;
    }

    void checkProportions(float unit, bool restsInAFrame) {
        std::vector<bool> keyed(other_.skeleton.size());
        for (const Clip& clip : other_.model.clips)
            for (const Channel& channel : clip.channels())
                if (channel.property == Property::translation) keyed[channel.node] = true;
        float longest = 0;
        for (const SharedJoint& joint : joints_) longest = std::max(longest, localLengths(joint).first);

        std::vector<std::pair<float, int>> differing;
        for (const SharedJoint& joint : joints_) {
            const auto [own, other] = localLengths(joint);
            const float gap = std::abs(other / unit - own);
            if (keyed[joint.partner] && gap > thresholds_.proportions * own && gap > 1e-3F * longest &&
                !(restsInAFrame && slides_[joint.partner]) && !restsInAFrameOfItsSlide(joint))
                differing.emplace_back(gap / std::max(own, other / unit), joint.node);
        }
        if (differing.empty()) return;
        const auto [fraction, worst] = *std::ranges::max_element(differing);
        add("proportions", Severity::warning, worst,
            fmt::format("The clips of {} change the length of {} from the character's, most of all "
                        "'{}' by {:.0f}%.",
                        other_.model.fileName(), counted(differing.size(), "bone"), character_.skeleton.label(worst),
                        fraction * 100),
            "Remove the translation keys below the hips, or retarget the clips.");
    }

private:
    /// Whether some clip has all those nodes of the other file in their rest rotations at one time.
    [[nodiscard]] bool isAFrame(std::span<const int> nodes) const {
        for (const Clip& clip : other_.model.clips) {
            const auto restsAt = [&](float time) {
                return std::ranges::all_of(nodes, [&](int node) {
                    const Curve* curve = clip.curveOf(node, Property::rotation);
                    return curve &&
                           degreesBetween(sampleRotation(*curve, time), other_.skeleton.node(node).rest.rotation) < 1;
                });
            };
            if (const Curve* curve = clip.curveOf(nodes[0], Property::rotation);
                curve && std::ranges::any_of(curve->times, restsAt))
                return true;
        }
        return false;
    }

    /// Hips that rest where a walk left them are no longer for that: some key has them about as the character does.
    [[nodiscard]] bool restsInAFrameOfItsSlide(const SharedJoint& joint) const {
        if (!slides_[joint.partner] || !other_.model.instances.empty()) return false;
        const float own = localLengths(joint).first;
        return std::ranges::any_of(other_.model.clips, [&](const Clip& clip) {
            const Curve* curve = clip.curveOf(joint.partner, Property::translation);
            return curve && std::ranges::any_of(curve->times, [&](float time) {
                       return std::abs(glm::length(sampleVector(*curve, time)) - own) <= thresholds_.proportions * own;
                   });
        });
    }

    /// For each of the other file's nodes, whether a clip changes its translation.
    [[nodiscard]] std::vector<bool> slidingNodes() const {
        std::vector<bool> slides(other_.skeleton.size());
        for (const Clip& clip : other_.model.clips)
            for (const Channel& channel : clip.channels())
                if (channel.property == Property::translation && !slides[channel.node])
                    slides[channel.node] =
                        varies(*channel.curve,
                               0.01F * glm::length(other_.skeleton.node(channel.node).rest.translation) + 1e-5F);
        return slides;
    }

    [[nodiscard]] float localTurn(const SharedJoint& joint) const {
        return degreesBetween(character_.skeleton.node(joint.node).rest.rotation,
                              other_.skeleton.node(joint.partner).rest.rotation);
    }

    [[nodiscard]] std::pair<float, float> localLengths(const SharedJoint& joint) const {
        return {glm::length(character_.skeleton.node(joint.node).rest.translation),
                glm::length(other_.skeleton.node(joint.partner).rest.translation)};
    }

    static float modelLength(const RigSide& side, const Pose& rest, int node) {
        const int parent = side.skeleton.visibleParent(node);
        return glm::distance(originOf(rest.model[node]),
                             parent == noNode ? glm::vec3(0) : originOf(rest.model[parent]));
    }

    /// The ratio of two units that most bones' lengths differ by, or 1.
    template <typename Lengths>
    [[nodiscard]] float commonUnit(Lengths lengths) const {
        std::vector<float> ratios;
        for (const SharedJoint& joint : joints_)
            if (const auto [own, other] = lengths(joint); own > 1e-6F && other > 1e-6F) ratios.push_back(other / own);
        if (ratios.empty()) return 1;
        for (const float factor : {1000.F, 100.F, 39.37F, 10.F, 2.54F})
            for (const float unit : {factor, 1 / factor})
                if (2 * std::ranges::count_if(ratios, [&](float ratio) { return std::abs(ratio / unit - 1) < 0.03F; }) >
                    std::ssize(ratios))
                    return unit;
        // Another performer has other proportions, but is not eight times as tall.
        std::ranges::sort(ratios);
        const float median = ratios[ratios.size() / 2];
        for (const float unit : {1000.F, 100.F, 39.37F, 1 / 39.37F, 0.01F, 0.001F})
            if (median > unit / 1.3F && median < unit * 1.3F) return unit;
        return median > 8 || median < 1.F / 8 ? median : 1;
    }

    void add(const char* id, Severity severity, int node, std::string message, const char* fix) {
        out_.push_back({id, severity, other_.model.file, std::move(message), fix,
                        node == noNode ? "" : character_.skeleton.label(node)});
    }

    const RigSide& character_;
    const RigSide& other_;
    const Thresholds& thresholds_;
    Findings& out_;
    Pose characterRest_ = restPose(character_.skeleton);
    Pose otherRest_ = restPose(other_.skeleton);
    std::vector<bool> slides_ = slidingNodes();
    std::vector<SharedJoint> joints_;
};

} // namespace

void checkRestPose(const RigPair& pair, const Thresholds& thresholds, Findings& out) {
    RestComparison comparison(pair, thresholds, out);
    const std::size_t before = out.size();
    const bool upAxisDiffers = comparison.checkUpAxis();
    const bool restsInAFrame = comparison.checkRestsInAFrame();
    if (!restsInAFrame) comparison.checkRotations(upAxisDiffers);
    if (out.size() == before) comparison.checkDirections();
    comparison.checkProportions(comparison.checkUnit(), restsInAFrame);
}

} // namespace rigscope
