#include "engine/model/hierarchy.h"

namespace rigscope {

std::optional<int> findLabelled(const Skeleton& skeleton, std::string_view label) {
    if (label.empty()) return {};
    if (const std::optional<int> named = skeleton.find(label)) return named;
    for (int node = 0; node < skeleton.size(); ++node)
        if (const Node& entry = skeleton.node(node);
            entry.name.empty() && !entry.hidden && skeleton.label(node) == label)
            return node;
    return {};
}

std::vector<bool> withAncestors(const Skeleton& skeleton, std::vector<bool> flags) {
    for (int node = skeleton.size() - 1; node >= 0; --node)
        if (const int parent = skeleton.node(node).parent; flags[node] && parent != noNode) flags[parent] = true;
    return flags;
}

std::vector<int> topmostOf(const Skeleton& skeleton, const std::vector<bool>& flags) {
    std::vector<bool> isBelow(skeleton.size());
    std::vector<int> topmost;
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        isBelow[node] = parent != noNode && (isBelow[parent] || flags[parent]);
        if (flags[node] && !isBelow[node]) topmost.push_back(node);
    }
    return topmost;
}

std::vector<bool> jointFlags(const Skeleton& skeleton) {
    std::vector<bool> flags(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) flags[node] = skeleton.isJoint(node);
    return flags;
}

std::vector<int> rootJoints(const Skeleton& skeleton) {
    return topmostOf(skeleton, jointFlags(skeleton));
}

bool carries(const Skeleton& skeleton, int ancestor, int node) {
    while (node != noNode && node != ancestor) node = skeleton.node(node).parent;
    return node != noNode;
}

glm::mat4 restTransform(const Skeleton& skeleton, int node) {
    glm::mat4 matrix(1);
    for (; node != noNode; node = skeleton.node(node).parent) matrix = toMatrix(skeleton.node(node).rest) * matrix;
    return matrix;
}

std::vector<std::vector<int>> childrenOf(std::span<const Node> nodes) {
    std::vector<std::vector<int>> children(nodes.size());
    for (int node = 0; node < std::ssize(nodes); ++node)
        if (nodes[node].parent != noNode) children[nodes[node].parent].push_back(node);
    return children;
}

} // namespace rigscope
