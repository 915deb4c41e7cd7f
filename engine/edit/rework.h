#pragma once

#include "engine/anim/pose.h"
#include "engine/edit/channels.h"
#include "engine/model/model.h"

#include <set>

namespace rigscope::edits {

/// A model taken apart for an edit. Node indices stay those of the source until finish(), and new nodes come after
/// them, so parents need not come first meanwhile. The source must outlive it.
class Rework {
public:
    explicit Rework(const Model& model);

    /// Its name gets a number if it is taken.
    int addNode(Node node);
    /// No node that stays may be its child, or have it as a joint with weights.
    void removeNode(int node) { removed_.insert(node); }
    /// In the node's rest pose and in every clip.
    void changeNode(int node, const LinearChange& change);
    /// Changes the rest pose. Clips that left the node at rest key what it was.
    void setRest(int node, const Transform& rest);

    /// The node's index in the skin. If it is new there, it comes last, and is bound where the bind pose has it.
    int addJoint(int skin, int node);
    /// Makes the skin list its old joints `order`, and renumbers its meshes. Those left out must have no weights.
    void reorderJoints(int skin, std::span<const int> order);
    void orderParentsFirst();
    /// Gives the joints a common parent that is no joint, unless they have one.
    void addArmature();
    /// Moves the meshes into the model's own space in the bind pose, if the file bound them in another.
    void bakeBindSpace();

    /// The instance's mesh, to change. It is a copy if other instances use it too.
    Mesh& ownMesh(int instance);
    /// Calls `change` for every primitive with weights for that skin.
    void changeSkinned(int skin, const std::function<void(Primitive&)>& change);

    /// For each joint of the skin, whether any vertex has a weight for it.
    [[nodiscard]] std::vector<bool> weightedJoints(int skin);
    [[nodiscard]] const Pose& bindPose() const { return bind_; }
    [[nodiscard]] Result<Model> finish() &&;

    const Model& source;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<MeshInstance> instances;
    std::vector<std::vector<Channel>> clips;
    Avatar avatar = source.avatar;

private:
    [[nodiscard]] glm::mat4 bindTransformOf(int node) const;
    [[nodiscard]] glm::mat4 bindSpaceOf(int skin) const;

    Model made_;
    Pose bind_;
    std::vector<glm::mat4> bindSpaces_; ///< For each skin, from the space of its vertices to the model's.
    std::set<int> removed_;
    std::set<std::string> names_;
};

/// `newIndex` has an entry for each joint of the primitive's skin. It must have weights.
void renumberJoints(Primitive& primitive, std::span<const std::uint32_t> newIndex);

/// Whether the axes' sizes are within that share of each other. Signs do not count.
[[nodiscard]] bool isEvenScale(const glm::vec3& scale, float tolerance = 1e-4F);

/// Whether two transforms differ only by rounding.
[[nodiscard]] bool isAlmost(const glm::mat4& a, const glm::mat4& b);

} // namespace rigscope::edits
