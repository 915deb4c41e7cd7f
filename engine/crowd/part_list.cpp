#include "engine/crowd/part_list.h"

#include "engine/crowd/primitive_edits.h"
#include "engine/model/morphs.h"

namespace rigscope {
namespace {

bool isMarked(const std::vector<bool>& marks, int index) {
    return index < std::ssize(marks) && marks[index];
}

Primitive rigidUnlessSkinned(const MeshInstance& instance, Primitive primitive) {
    if (!instance.skins(primitive)) primitive.influencesPerVertex = 0;
    // A crowd is skinned linearly, in one variant.
    primitive.dualQuaternionShares.clear();
    primitive.variantMaterials.clear();
    return primitive;
}

} // namespace

PartList::PartList(const CrowdLook& look) : rest_(restPose(look.character->skeleton)) {
    addCharacter(look);
    for (const CrowdLook::Prop& prop : look.props)
        if (prop.model && look.character->skeleton.contains(prop.node)) addProp(prop);

    // A slot that moves no vertex is still kept right at its joint, where a game may attach something.
    for (PaletteSlot& slot : layout.entries)
        if (const glm::mat4 bound = glm::inverse(slot.offset); slot.reach.empty() && isFinite(bound))
            slot.reach.add(originOf(bound));
}

void PartList::addCharacter(const CrowdLook& look) {
    const Model& model = *look.character;
    const Skeleton& skeleton = model.skeleton;
    layout.morphReach.resize(skeleton.morphCount());
    for (const Skin& skin : skeleton.skins())
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
            addSlot(skin.joints[joint], skin.inverseBinds[joint]);

    std::map<int, int> rigidSlots;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (isMarked(look.hidden, id.instance) || primitive.indices.empty()) return;
        CrowdPart part{rigidUnlessSkinned(instance, primitive),
                       primitive.morphTargets.empty() ? 0 : skeleton.morphOffset(instance.node)};
        const bool overridden = isMarked(look.overridden, id.instance);
        part.primitive.material =
            materialFor(model, overridden ? look.material : model.materialOf(primitive, look.variant));
        if (overridden) {
            part.primitive.colors.clear();
            part.primitive.uvSets.clear();
            part.primitive.tangents.clear();
        }
        if (!instance.skins(primitive) && !rigidSlots.contains(instance.node))
            rigidSlots[instance.node] = addSlot(instance.node, glm::mat4(1));
        addPart(std::move(part),
                instance.skins(primitive) ? skeleton.paletteOffset(instance.skin) : rigidSlots[instance.node]);
    });
    if (layout.entries.empty())
        for (const int node : jointOrder(skeleton, model.clips)) addSlot(node, glm::mat4(1));
}

void PartList::addProp(const CrowdLook::Prop& prop) {
    const Model& model = *prop.model;
    const Pose pose = restPose(model.skeleton);
    const auto firstJointSlot = static_cast<int>(layout.entries.size());
    for (const glm::mat4& joint : pose.palette) addSlot(prop.node, prop.grip * joint);

    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId /*id*/) {
        if (primitive.indices.empty()) return;
        CrowdPart part{rigidUnlessSkinned(instance, primitive)};
        applyMorphs(part.primitive, morphWeightsOf(model.skeleton, pose, instance.node));
        part.primitive.material = materialFor(model, model.materialOf(primitive));
        addPart(std::move(part), instance.skins(primitive)
                                     ? firstJointSlot + model.skeleton.paletteOffset(instance.skin)
                                     : addSlot(prop.node, prop.grip * pose.model[instance.node]));
    });
}

int PartList::addSlot(int node, const glm::mat4& offset) {
    layout.entries.push_back({node, offset});
    return static_cast<int>(layout.entries.size()) - 1;
}

int PartList::materialFor(const Model& model, const Material& material) {
    const auto [entry, isNew] = materialIndices_.try_emplace(&material, materials.size());
    if (!isNew) return entry->second;
    materials.push_back(material);
    for (const TextureRole role : allTextureRoles) {
        Texture& texture = materials.back().texture(role);
        if (texture.image < 0) continue;
        images.push_back(model.images[texture.image]);
        texture.image = static_cast<int>(images.size()) - 1;
    }
    return entry->second;
}

void PartList::addPart(CrowdPart part, int firstSlot) {
    Primitive& primitive = part.primitive;
    if (primitive.influencesPerVertex == 0) {
        primitive.influencesPerVertex = 1;
        primitive.influences.assign(primitive.positions.size(), {0, 1});
    }
    compactInfluences(primitive, primitive.influencesPerVertex);
    for (Influence& influence : primitive.influences) influence.joint += firstSlot;

    for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target)
        for (float& reach = layout.morphReach[part.firstMorph + target];
             const glm::vec3& offset : primitive.morphTargets[target].positions)
            reach = std::max(reach, glm::length(offset));
    for (std::size_t vertex = 0; const Bounds& range : morphRanges(primitive))
        for (const auto& [slot, weight] : primitive.influencesOf(vertex++))
            for (const glm::vec3& corner : {range.min, range.max})
                if (weight != 0) layout.entries[slot].reach.add(corner);

    // One draw has one winding, so a mirrored part is turned round here.
    const PaletteSlot& carrier = layout.entries[primitive.influences[0].joint];
    if (primitive.topology == Topology::triangles &&
        glm::determinant(glm::dmat3(rest_.model[carrier.node] * carrier.offset)) < 0)
        for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3)
            std::swap(primitive.indices[first + 1], primitive.indices[first + 2]);
    parts.push_back(std::move(part));
}

} // namespace rigscope
