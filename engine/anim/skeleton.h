#pragma once

#include "engine/anim/local_pose.h"
#include "engine/core/result.h"

#include <cassert>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

constexpr int noNode = -1;

struct MorphSlot {
    std::string name;
    float restWeight = 0;
};

struct Node {
    std::string name;
    int parent = noNode;
    Transform rest = {};
    std::vector<MorphSlot> morphs = {}; ///< One for each morph target of the node's mesh.
    bool hidden = false;                ///< Added by an importer. Lists, diffs and counts leave it out.
    int sourceIndex = -1;               ///< Its place in the file's own list of nodes.
};

/// Joints in the file's order. A position in this list is what "bone index" means to users.
struct Skin {
    std::string name;
    std::vector<int> joints = {};
    std::vector<glm::mat4> inverseBinds = {};
};

/// Every node of a file, parents first, and the skins that list some of them as joints. Immutable.
class Skeleton {
public:
    Skeleton() = default;

    /// Fails unless parents come before their children, joints exist, and every number is finite.
    [[nodiscard]] static Result<Skeleton> create(std::vector<Node> nodes, std::vector<Skin> skins = {});

    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] bool contains(int node) const { return node >= 0 && node < size(); }
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Skin> skins() const { return skins_; }

    /// What posing reads of each node, side by side.
    [[nodiscard]] std::span<const int> parents() const { return parents_; }
    [[nodiscard]] const LocalPose& rest() const { return rest_; }

    /// `index` must exist, here and in the other members that take a node.
    [[nodiscard]] const Node& node(int index) const {
        assert(contains(index));
        return nodes_[index];
    }

    /// The first node of exactly that name. A joint wins over a node that is not one.
    [[nodiscard]] std::optional<int> find(std::string_view name) const;

    /// The names of all visible nodes, joints first.
    [[nodiscard]] std::vector<std::string> names() const;

    [[nodiscard]] bool isJoint(int node) const {
        assert(contains(node));
        return isJoint_[node];
    }

    /// The nearest ancestor that is not hidden, or noNode.
    [[nodiscard]] int visibleParent(int node) const;

    /// The name, or "(node 7)" for a node that has none.
    [[nodiscard]] std::string label(int node) const;

    /// The names from the root down, joined by slashes.
    [[nodiscard]] std::string path(int node) const;

    /// A pose keeps all nodes' morph weights in one array, and all skins' palettes in another.
    [[nodiscard]] int morphOffset(int node) const {
        assert(node >= 0 && node <= size());
        return morphOffsets_[node];
    }
    [[nodiscard]] int morphCount() const { return morphOffsets_.back(); }
    [[nodiscard]] int paletteOffset(int skin) const {
        assert(skin >= 0 && skin <= std::ssize(skins_));
        return paletteOffsets_[skin];
    }
    [[nodiscard]] int paletteSize() const { return paletteOffsets_.back(); }

    /// Equal for skeletons in which each node index means the same. Clips carry it, and play on no other.
    [[nodiscard]] std::uint64_t layout() const { return layout_; }

private:
    std::vector<Node> nodes_;
    std::vector<Skin> skins_;
    std::vector<int> parents_;
    LocalPose rest_;
    std::vector<bool> isJoint_;
    std::vector<int> morphOffsets_{0};
    std::vector<int> paletteOffsets_{0};
    std::map<std::string, int, std::less<>> byName_;
    std::uint64_t layout_ = 0;
};

} // namespace rigscope
