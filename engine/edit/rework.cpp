#include "engine/edit/rework.h"

#include "engine/edit/model_edits.h"
#include "engine/model/hierarchy.h"
#include "engine/model/mesh_transform.h"
#include "engine/model/storage.h"

#include <algorithm>
#include <numeric>

namespace rigscope::edits {
namespace {

/// A bone may rest at zero scale, but a bind pose needs an inverse.
glm::mat4 invertible(const glm::mat4& matrix) {
    if (isFinite(glm::inverse(matrix))) return matrix;
    const Transform parts = decompose(matrix);
    return toMatrix({parts.translation, parts.rotation});
}

std::vector<int> depthFirst(const std::vector<Node>& nodes, const std::set<int>& removed) {
    const std::vector<std::vector<int>> children = childrenOf(nodes);
    std::vector<int> stack;
    for (int node = static_cast<int>(nodes.size()) - 1; node >= 0; --node)
        if (nodes[node].parent == noNode) stack.push_back(node);
    std::vector<int> order;
    while (!stack.empty()) {
        const int node = stack.back();
        stack.pop_back();
        if (removed.contains(node)) continue;
        order.push_back(node);
        stack.insert(stack.end(), children[node].rbegin(), children[node].rend());
    }
    return order;
}

} // namespace

bool isEvenScale(const glm::vec3& scale, float tolerance) {
    const glm::vec3 size = glm::abs(scale);
    return std::max({size.x, size.y, size.z}) <= (1 + tolerance) * std::min({size.x, size.y, size.z});
}

bool isAlmost(const glm::mat4& a, const glm::mat4& b) {
    const float size = glm::length(a[0]) + glm::length(a[1]) + glm::length(a[2]);
    for (int column = 0; column < 4; ++column)
        if (!(glm::distance(a[column], b[column]) <= 1e-5F * std::max(size, glm::length(glm::vec3(a[column])))))
            return false;
    return true;
}

void renumberJoints(Primitive& primitive, std::span<const std::uint32_t> newIndex) {
    const std::size_t width = primitive.influencesPerVertex;
    for (std::size_t first = 0; first < primitive.influences.size(); first += width) {
        const std::span<Influence> influences = std::span(primitive.influences).subspan(first, width);
        // A vertex with no weights follows the first joint, which may become another.
        if (newIndex[0] != 0 && std::ranges::none_of(influences, &Influence::weight)) influences[0] = {0, 1};
        for (Influence& influence : influences) influence.joint = influence.weight == 0 ? 0 : newIndex[influence.joint];
    }
}

Rework::Rework(const Model& model)
    : source(model), nodes(model.skeleton.nodes().begin(), model.skeleton.nodes().end()),
      skins(model.skeleton.skins().begin(), model.skeleton.skins().end()), instances(model.instances),
      made_(model.share()) {
    evaluateBindPose(model.skeleton, bind_);
    for (int skin = 0; skin < std::ssize(skins); ++skin) {
        const std::vector<int>& joints = skins[skin].joints;
        bindSpaces_.push_back(joints.empty()
                                  ? glm::mat4(1)
                                  : invertible(paletteOf(model.skeleton, bind_,
                                                         skin)[std::ranges::min_element(joints) - joints.begin()]));
    }
    for (Node& node : nodes) {
        node.hidden = false;
        names_.insert(node.name);
    }
    const Storage plain;
    const Storage& stored = model.storage ? *model.storage : plain;
    for (const std::vector<MeshInstance>* unshown : {&stored.inOtherScenes, &stored.inNoScene})
        for (const MeshInstance& instance : *unshown) nodes[instance.node].morphs.clear();
    for (const Clip& clip : model.clips) {
        std::vector<Channel>& channels = clips.emplace_back();
        for (Channel channel : clip.channels()) {
            // Of two channels for one track only the later plays, and glTF allows only one.
            if (clip.curveOf(channel.node, channel.property) != channel.curve.get() ||
                (channel.property == Property::weights && nodes[channel.node].morphs.empty()))
                continue;
            // Export writes a curve anew, in floats, unless it is the file's very own.
            if (stored.integerCurves.contains(channel.curve)) channel.curve = std::make_shared<Curve>(*channel.curve);
            channels.push_back(std::move(channel));
        }
    }
}

int Rework::addNode(Node node) {
    const std::string wanted = node.name;
    for (int number = 2; !names_.insert(node.name).second; ++number) node.name = fmt::format("{}_{}", wanted, number);
    nodes.push_back(std::move(node));
    return static_cast<int>(nodes.size()) - 1;
}

void Rework::changeNode(int node, const LinearChange& change) {
    nodes[node].rest = change(nodes[node].rest);
    for (std::vector<Channel>& channels : clips)
        for (Channel& channel : channels)
            if (channel.node == node) channel = change(channel);
}

void Rework::setRest(int node, const Transform& rest) {
    const Node before = nodes[node];
    Transform& now = nodes[node].rest = rest;
    for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
        const Channel held = restChannel(before, {node, property});
        if (staysAtRest(nodes[node], held)) {
            if (property == Property::translation) now.translation = before.rest.translation;
            if (property == Property::rotation) now.rotation = before.rest.rotation;
            if (property == Property::scale) now.scale = before.rest.scale;
            continue;
        }
        for (std::vector<Channel>& channels : clips)
            if (!channels.empty() && std::ranges::none_of(channels, [&](const Channel& channel) {
                    return channel.node == node && channel.property == property;
                }))
                channels.push_back(held);
    }
}

glm::mat4 Rework::bindTransformOf(int node) const {
    if (node == noNode) return toMatrix({});
    return node < source.skeleton.size() ? bind_.model[node]
                                         : bindTransformOf(nodes[node].parent) * toMatrix(nodes[node].rest);
}

glm::mat4 Rework::bindSpaceOf(int skin) const {
    return skin < std::ssize(bindSpaces_) ? bindSpaces_[skin] : glm::mat4(1);
}

int Rework::addJoint(int skin, int node) {
    std::vector<int>& joints = skins[skin].joints;
    const auto index = static_cast<int>(std::ranges::find(joints, node) - joints.begin());
    if (index < std::ssize(joints)) return index;
    joints.push_back(node);
    skins[skin].inverseBinds.push_back(glm::inverse(invertible(bindTransformOf(node))) * bindSpaceOf(skin));
    return index;
}

void Rework::reorderJoints(int skin, std::span<const int> order) {
    const Skin old = skins[skin];
    std::vector<std::uint32_t> newIndex(old.joints.size());
    skins[skin] = {old.name};
    for (const int index : order) {
        newIndex[index] = skins[skin].joints.size();
        skins[skin].joints.push_back(old.joints[index]);
        skins[skin].inverseBinds.push_back(old.inverseBinds[index]);
    }
    if (std::ranges::is_sorted(order) && (order.empty() || order.back() + 1 == std::ssize(order))) return;
    changeSkinned(skin, [&](Primitive& primitive) { renumberJoints(primitive, newIndex); });
}

void Rework::orderParentsFirst() {
    for (int skin = 0; skin < std::ssize(skins); ++skin) {
        const std::vector<int>& joints = skins[skin].joints;
        std::map<int, int> unlisted;
        for (int index = 0; index < std::ssize(joints); ++index) unlisted.emplace(joints[index], index);
        std::vector<bool> isListed(joints.size());
        std::vector<int> order;
        for (int index = 0; index < std::ssize(joints); ++index) {
            std::vector<int> chain;
            if (!isListed[index]) chain.push_back(index);
            for (int node = nodes[joints[index]].parent; !isListed[index] && node != noNode; node = nodes[node].parent)
                if (const auto above = unlisted.find(node); above != unlisted.end()) {
                    if (isListed[above->second]) break;
                    chain.push_back(above->second);
                }
            for (const int link : chain) isListed[link] = true;
            order.insert(order.end(), chain.rbegin(), chain.rend());
        }
        reorderJoints(skin, order);
    }
}

void Rework::addArmature() {
    std::set<int> joints;
    for (const Skin& skin : skins) joints.insert(skin.joints.begin(), skin.joints.end());
    std::set<int> tops;
    std::vector<bool> isSeen(nodes.size());
    for (const int joint : joints)
        for (int node = joint; node != noNode && !isSeen[node]; node = nodes[node].parent) {
            isSeen[node] = true;
            if (nodes[node].parent == noNode) tops.insert(node);
        }
    if (tops.empty() || (tops.size() == 1 && !joints.contains(*tops.begin()))) return;
    const int armature = addNode({"Armature"});
    for (const int top : tops) nodes[top].parent = armature;
}

void Rework::bakeBindSpace() {
    for (int skin = 0; skin < std::ssize(bindSpaces_); ++skin) {
        const glm::mat4 space = std::exchange(bindSpaces_[skin], glm::mat4(1));
        if (isAlmost(space, glm::mat4(1))) continue;
        changeSkinned(skin, [&](Primitive& primitive) { transformPrimitive(primitive, space); });
        for (glm::mat4& inverseBind : skins[skin].inverseBinds)
            inverseBind = glm::dmat4(inverseBind) * glm::inverse(glm::dmat4(space));
    }
}

Mesh& Rework::ownMesh(int instance) {
    int& index = instances[instance].mesh;
    for (int part = 0; Primitive & primitive : made_.meshes[index].primitives) {
        if (primitive.origin.mesh < 0) primitive.origin = {index, part};
        ++part;
    }
    if (std::ranges::count(instances, index, &MeshInstance::mesh) > 1) {
        made_.meshes.push_back(made_.meshes[index]);
        index = static_cast<int>(made_.meshes.size()) - 1;
    }
    return made_.meshes[index];
}

std::vector<bool> Rework::weightedJoints(int skin) {
    std::vector<bool> hasWeights(skins[skin].joints.size());
    changeSkinned(skin, [&](const Primitive& primitive) {
        for (const auto& [joint, weight] : primitive.influences)
            if (weight != 0) hasWeights[joint] = true;
    });
    return hasWeights;
}

void Rework::changeSkinned(int skin, const std::function<void(Primitive&)>& change) {
    for (int instance = 0; instance < std::ssize(instances); ++instance)
        if (instances[instance].skin == skin)
            for (Primitive& primitive : ownMesh(instance).primitives)
                if (primitive.influencesPerVertex > 0) change(primitive);
}

Result<Model> Rework::finish() && {
    const std::vector<int> order = depthFirst(nodes, removed_);
    std::vector<int> newIndex(nodes.size(), noNode);
    std::vector<Node> sorted;
    for (const int old : order) {
        newIndex[old] = static_cast<int>(sorted.size());
        Node& node = sorted.emplace_back(std::move(nodes[old]));
        if (node.parent != noNode) node.parent = newIndex[node.parent];
    }
    for (Skin& skin : skins) {
        for (int& joint : skin.joints) joint = newIndex[joint];
        // glTF wants the last row exact, which products and inverses do not leave it.
        for (glm::mat4& inverseBind : skin.inverseBinds) inverseBind = glm::mat4(glm::mat4x3(inverseBind));
    }
    Result<Skeleton> skeleton = Skeleton::create(std::move(sorted), std::move(skins));
    if (!skeleton) return errorOf(skeleton);
    made_.skeleton = std::move(*skeleton);

    made_.clips = {};
    for (int index = 0; index < source.clips.size(); ++index) {
        for (Channel& channel : clips[index]) channel.node = newIndex[channel.node];
        std::erase_if(clips[index], [](const Channel& channel) { return channel.node == noNode; });
        Result<Clip> clip = source.clips[index].withChannels(made_.skeleton, std::move(clips[index]));
        if (!clip) return errorOf(clip);
        made_.clips.add(std::move(*clip));
    }
    made_.instances = std::move(instances);
    for (MeshInstance& instance : made_.instances) instance.node = newIndex[instance.node];
    for (auto& role : made_.humanoidTable) role.second = newIndex[role.second];
    std::erase_if(made_.humanoidTable, [](const auto& role) { return role.second == noNode; });
    made_.avatar = std::move(avatar);
    made_.avatar.forEachNode([&](int& node) { node = node == noNode ? noNode : newIndex[node]; });
    made_.storage = nullptr;
    made_.isRepacked = true;
    if (!made_.source.isGltf()) made_.source = {.version = "2.0", .generator = "Rigscope"};
    return std::move(made_);
}

} // namespace rigscope::edits

namespace rigscope {

Result<Model> applyEdit(const Repack& /*edit*/, const Model& model) {
    return edits::Rework(model).finish();
}

} // namespace rigscope
