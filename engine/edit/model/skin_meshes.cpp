#include "engine/edit/model/influences.h"
#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"
#include "engine/model/hierarchy.h"
#include "engine/model/mesh_transform.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Frees meshes from their nodes, so that only the joints place them.
class MeshLifter {
public:
    explicit MeshLifter(const Model& model)
        : rework_(model), skeleton_(model.skeleton), children_(childrenOf(skeleton_.nodes())),
          moves_(skeleton_.size()) {
        for (const TrackId& track : tracksOffRest(skeleton_, model.clips))
            if (track.property != Property::weights) moves_[track.node] = true;
    }

    Result<Model> lift(bool rigidToo) && {
        if (rigidToo && rework_.skins.empty()) {
            rework_.skins.push_back({"Skin"});
            // A file of clips alone has its bones become the joints.
            if (rework_.instances.empty())
                for (const int node : jointOrder(skeleton_, rework_.source.clips)) rework_.addJoint(0, node);
        }
        for (int instance = 0; instance < std::ssize(rework_.instances); ++instance) {
            if (!rigidToo && rework_.instances[instance].skin < 0) continue;
            skinRigidPrimitives(instance);
            moveToTop(rework_.instances[instance]);
        }
        if (rigidToo && rework_.skins.front().joints.empty()) return fail("it has neither meshes nor bones to skin");
        rework_.addArmature();
        rework_.orderParentsFirst();
        return std::move(rework_).finish();
    }

private:
    void skinRigidPrimitives(int index) {
        const MeshInstance before = rework_.source.instances[index];
        const auto isSkinned = [&](const Primitive& primitive) { return before.skins(primitive); };
        if (std::ranges::all_of(rework_.source.meshOf(before).primitives, isSkinned)) return;

        int carrier = before.node;
        glm::mat4 toCarrier(1);
        for (; carrier != noNode && !moves_[carrier] && !skeleton_.isJoint(carrier);
             carrier = skeleton_.node(carrier).parent)
            toCarrier = toMatrix(skeleton_.node(carrier).rest) * toCarrier;
        if (carrier == noNode && stillJoint_ == noNode) stillJoint_ = rework_.addNode({"static"});
        const int skin = rework_.instances[index].skin = std::max(before.skin, 0);
        const auto joint =
            static_cast<std::uint32_t>(rework_.addJoint(skin, carrier == noNode ? stillJoint_ : carrier));
        glm::mat4& inverseBind = rework_.skins[skin].inverseBinds[joint];
        // No vertex can be on a joint whose bind pose has no volume.
        if (!isFinite(glm::inverse(inverseBind))) inverseBind = glm::mat4(1);
        for (Primitive& primitive : rework_.ownMesh(index).primitives) {
            if (isSkinned(primitive)) continue;
            transformPrimitive(primitive, glm::inverse(glm::dmat4(inverseBind)) * glm::dmat4(toCarrier));
            edits::replaceInfluences(primitive, [joint](std::uint32_t) { return edits::Influences{{joint, 1}}; });
        }
    }

    /// A node that has another job stays for that, and hands its mesh to a new one.
    void moveToTop(MeshInstance& instance) {
        const int old = instance.node;
        const bool stays = moves_[old] || skeleton_.isJoint(old) || !children_[old].empty();
        if (stays)
            instance.node = rework_.addNode(
                {.name =
                     rework_.source.nameOf(rework_.source.instances[&instance - rework_.instances.data()]) + "_mesh",
                 .morphs = std::exchange(rework_.nodes[old].morphs, {})});
        rework_.nodes[instance.node].parent = noNode;
        rework_.nodes[instance.node].rest = {};
        for (std::vector<Channel>& channels : rework_.clips)
            for (Channel& channel : channels) {
                if (channel.node != old) continue;
                if (channel.property == Property::weights)
                    channel.node = instance.node;
                else if (!stays)
                    channel.curve = restChannel(rework_.nodes[old], {old, channel.property}).curve;
            }
    }

    edits::Rework rework_;
    const Skeleton& skeleton_;
    std::vector<std::vector<int>> children_;
    std::vector<bool> moves_;
    int stillJoint_ = noNode;
};

} // namespace

Result<Model> applyEdit(const LiftSkinnedMeshes& /*edit*/, const Model& model) {
    return MeshLifter(model).lift(false);
}

Result<Model> applyEdit(const SkinRigidMeshes& /*edit*/, const Model& model) {
    return MeshLifter(model).lift(true);
}

} // namespace rigscope
