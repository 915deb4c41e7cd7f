#include "engine/anim/name_matching.h"

#include "engine/core/bone_names.h"

#include <unordered_map>

namespace rigscope {
namespace {

struct Namesakes {
    std::vector<int> joints;
    std::vector<int> others;

    [[nodiscard]] const std::vector<int>& preferred() const { return joints.empty() ? others : joints; }
};

class Matcher {
public:
    Matcher(const Skeleton& character, const Skeleton& source)
        : character_(character), source_(source), matches_(source.size()), taken_(character.size()) {}

    void applyMap(const BoneMap& map) {
        for (const auto& [from, to] : map) {
            const std::optional<int> sourceNode = source_.find(from);
            const std::optional<int> node = character_.find(to);
            if (sourceNode && to.empty()) matches_[*sourceNode].match = Match::ignored;
            if (sourceNode && node && !taken_[*node]) pair(*sourceNode, *node, Match::mapped);
        }
    }

    /// Pairs the nodes that earlier passes left open.
    void matchRemaining(Match kind) {
        const auto targets = group(character_, kind, [&](int node) { return !taken_[node]; });
        for (const auto& [name, from] :
             group(source_, kind, [&](int node) { return matches_[node].match == Match::none; })) {
            const auto found = targets.find(name);
            if (found == targets.end()) continue;
            const Namesakes& to = found->second;
            pairIfUnique(from.preferred(), to.preferred(), kind);
            // A mesh often shares its name with the joint that carries it.
            if (!from.joints.empty() && !to.joints.empty()) pairIfUnique(from.others, to.others, kind);
        }
    }

    [[nodiscard]] std::vector<NodeMatch> matches() && { return std::move(matches_); }

private:
    template <typename IsOpen>
    static std::unordered_map<std::string, Namesakes> group(const Skeleton& skeleton, Match kind, IsOpen isOpen) {
        std::unordered_map<std::string, Namesakes> groups;
        for (int index = 0; index < skeleton.size(); ++index) {
            const Node& node = skeleton.node(index);
            if (node.hidden || !isOpen(index)) continue;
            const std::string key = kind == Match::loose ? looseName(node.name) : node.name;
            if (key.empty()) continue;
            Namesakes& namesakes = groups[key];
            (skeleton.isJoint(index) ? namesakes.joints : namesakes.others).push_back(index);
        }
        return groups;
    }

    void pairIfUnique(const std::vector<int>& from, const std::vector<int>& to, Match kind) {
        if (from.empty() || to.empty()) return;
        if (from.size() > 1 || to.size() > 1) {
            for (const int sourceNode : from) matches_[sourceNode].match = Match::ambiguous;
        } else if (kind == Match::exact ||
                   !areOpposite(sideOf(source_.node(from[0]).name), sideOf(character_.node(to[0]).name))) {
            pair(from[0], to[0], kind);
        }
    }

    void pair(int sourceNode, int node, Match kind) {
        matches_[sourceNode] = {node, kind};
        taken_[node] = true;
    }

    const Skeleton& character_;
    const Skeleton& source_;
    std::vector<NodeMatch> matches_;
    std::vector<bool> taken_;
};

} // namespace

std::vector<NodeMatch> matchNames(const Skeleton& character, const Skeleton& source, const BoneMap& map) {
    Matcher matcher(character, source);
    matcher.applyMap(map);
    matcher.matchRemaining(Match::exact);
    matcher.matchRemaining(Match::loose);
    return std::move(matcher).matches();
}

} // namespace rigscope
