#include "engine/anim/pose.h"
#include "engine/io/gltf/export_source.h"
#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/samplers.h"
#include "engine/io/gltf/write_mesh.h"
#include "engine/io/non_finite.h"
#include "engine/io/refusal.h"

#include <glm/gtc/type_ptr.hpp>

namespace rigscope::gltf {
namespace {

std::string describeNode(const Outline& gltf, int node) {
    const std::string& name = gltf.nodes[node].name;
    return name.empty() ? fmt::format("node {}", node) : fmt::format("node {} ('{}')", node, name);
}

std::vector<int> findParents(const Outline& gltf) {
    std::vector<int> parents(gltf.nodes.size(), noNode);
    for (int node = 0; node < std::ssize(gltf.nodes); ++node)
        for (const int child : gltf.nodes[node].children) {
            if (parents[child] != noNode && parents[child] != node)
                refuse("{} has two parents, or is part of a cycle", describeNode(gltf, child));
            parents[child] = node;
        }
    return parents;
}

/// The file's node indices, depth first. With a stack of our own, a chain of any length is safe.
std::vector<int> parentsFirst(const Outline& gltf, const std::vector<int>& parents) {
    std::vector<int> stack;
    for (int node = static_cast<int>(parents.size()) - 1; node >= 0; --node)
        if (parents[node] == noNode) stack.push_back(node);
    std::vector<int> order;
    std::vector<bool> reached(parents.size());
    while (!stack.empty()) {
        const int node = stack.back();
        stack.pop_back();
        if (reached[node]) continue;
        reached[node] = true;
        order.push_back(node);
        stack.insert(stack.end(), gltf.nodes[node].children.rbegin(), gltf.nodes[node].children.rend());
    }
    if (order.size() == parents.size()) return order;
    int inCycle = 0;
    while (reached[inCycle]) ++inCycle;
    for (std::size_t step = 0; step < parents.size(); ++step) inCycle = parents[inCycle];
    refuse("its nodes form a cycle: {} is its own ancestor", describeNode(gltf, inCycle));
}

Transform restTransform(Import& state, int index) {
    const Outline::Node& node = state.gltf.nodes[index];
    Transform rest;
    if (!node.matrix.empty()) {
        const glm::mat4 matrix = glm::make_mat4(node.matrix.data());
        rest = isFinite(matrix) ? decompose(matrix) : Transform{glm::vec3(matrix[3]), {NAN, 0, 0, 0}};
        if (isFinite(matrix) && losesShear(matrix, rest))
            state.warn("sheared-node",
                       fmt::format("The matrix of {} has shear, which glTF forbids. It is shown without.",
                                   describeNode(state.gltf, index)),
                       "Apply the scale of its parents before exporting.");
    }
    if (!node.translation.empty()) rest.translation = glm::make_vec3(node.translation.data());
    if (!node.scale.empty()) rest.scale = glm::make_vec3(node.scale.data());
    if (const std::vector<double>& xyzw = node.rotation; !xyzw.empty())
        rest.rotation = glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
    return rest;
}

std::vector<MorphSlot> morphSlots(const Outline& gltf, const Outline::Node& node) {
    if (node.mesh < 0) return {};
    const Outline::Mesh& mesh = gltf.meshes[node.mesh];
    std::vector<MorphSlot> slots;
    for (const Outline::Primitive& primitive : mesh.primitives)
        slots.resize(std::max(slots.size(), primitive.targets.size()));
    const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (i < mesh.targetNames.size()) slots[i].name = mesh.targetNames[i];
        if (i < weights.size()) slots[i].restWeight = static_cast<float>(weights[i]);
    }
    return slots;
}

/// A clip file stripped of its meshes still has their weight channels.
void addSlotsForKeyedWeights(const Import& state, std::vector<Node>& nodes) {
    for (const Json& animation : member(state.document.json, "animations"))
        for (const Json& channel : member(animation, "channels")) {
            const Json& target = member(channel, "target");
            const std::size_t sampler = channel.value("sampler", SIZE_MAX);
            if (member(target, "path") != "weights" || !target.contains("node") ||
                sampler >= member(animation, "samplers").size())
                continue;
            std::vector<MorphSlot>& morphs = nodes[state.nodeIndex[target["node"].get<int>()]].morphs;
            if (morphs.empty()) morphs.resize(weightsPerKey(state.accessors, animation["samplers"][sampler]));
        }
}

Skin readSkin(Import& state, const Outline::Skin& source) {
    Skin skin{source.name};
    for (const int joint : source.joints) skin.joints.push_back(state.nodeIndex[joint]);
    if (source.inverseBindMatrices >= 0)
        skin.inverseBinds = state.accessors.read<glm::mat4>(source.inverseBindMatrices, "inverse bind matrices");
    if (source.inverseBindMatrices < 0 || skin.inverseBinds.size() > skin.joints.size())
        skin.inverseBinds.resize(skin.joints.size(), glm::mat4(1));
    return skin;
}

bool hasWeightsFrom(const Import& state, int skin, std::size_t firstJoint) {
    const auto isFrom = [&](const Influence& influence) {
        return influence.weight != 0 && influence.joint >= firstJoint;
    };
    std::set<int> meshes;
    for (const Outline::Node& node : state.gltf.nodes)
        if (node.skin == skin && node.mesh >= 0 && meshes.insert(node.mesh).second)
            for (const Primitive& primitive : state.model.meshes[node.mesh].primitives)
                if (std::ranges::any_of(primitive.influences, isFrom)) return true;
    return false;
}

/// The joints that have no matrix are bound where they rest. Returns whether there were any.
bool completeBinds(Import& state, int index, Skin& skin, const std::vector<Node>& nodes) {
    const std::size_t given = skin.inverseBinds.size();
    if (given == skin.joints.size()) return false;
    const Pose rest = restPose(valueOrRefuse(Skeleton::create(nodes)));
    for (const int joint : std::span(skin.joints).subspan(given)) {
        const auto inverse = glm::mat4(glm::mat4x3(glm::inverse(rest.model[joint])));
        skin.inverseBinds.push_back(isFinite(inverse) ? inverse : glm::mat4(1));
    }
    const std::string& first = nodes[skin.joints[given]].name;
    state.model.warnings.push_back({"missing-inverse-binds",
                                    hasWeightsFrom(state, index, given) ? Severity::error : Severity::warning,
                                    state.document.file,
                                    fmt::format("A skin has {} joints but {} inverse bind matrices. The joints from "
                                                "'{}' on are shown bound in their rest pose.",
                                                skin.joints.size(), given, first),
                                    "Export it again, from its source or from here.", first});
    return true;
}

void addInstances(Import& state) {
    const Outline& gltf = state.gltf;
    const Skeleton& skeleton = state.model.skeleton;
    std::vector<bool> inScene(skeleton.size(), gltf.scenes.empty());
    if (!gltf.scenes.empty())
        for (const int root : gltf.scenes[gltf.defaultScene].nodes) inScene[state.nodeIndex[root]] = true;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Node& node = skeleton.node(index);
        if (node.parent != noNode && inScene[node.parent]) inScene[index] = true;
        const Outline::Node& source = gltf.nodes[node.sourceIndex];
        if (inScene[index] && source.mesh >= 0) state.model.instances.push_back({index, source.mesh, source.skin});
    }
}

} // namespace

void importSkeleton(Import& state) {
    const Outline& gltf = state.gltf;
    const std::vector<int> parents = findParents(gltf);
    state.nodeIndex.resize(parents.size());
    std::vector<Node> nodes;
    for (const int source : parentsFirst(gltf, parents)) {
        state.nodeIndex[source] = static_cast<int>(nodes.size());
        nodes.push_back({.name = gltf.nodes[source].name,
                         .parent = parents[source] == noNode ? noNode : state.nodeIndex[parents[source]],
                         .rest = restTransform(state, source),
                         .morphs = morphSlots(gltf, gltf.nodes[source]),
                         .sourceIndex = source});
        if (!repairNode(nodes.back(), state.model)) continue;
        Json& entry = state.document.json["nodes"][source];
        writeTransform(entry, nodes.back().rest);
        entry.erase("weights");
        for (const MorphSlot& morph : nodes.back().morphs) entry["weights"].push_back(morph.restWeight);
        state.document.isChanged = true;
    }
    addSlotsForKeyedWeights(state, nodes);
    std::vector<Skin> skins;
    skins.reserve(gltf.skins.size());
    for (int index = 0; index < std::ssize(gltf.skins); ++index) {
        Skin& skin = skins.emplace_back(readSkin(state, gltf.skins[index]));
        const bool wasFaulty = repairSkin(skin, state.model);
        if (!completeBinds(state, index, skin, nodes) && !wasFaulty) continue;
        state.document.json["skins"][index]["inverseBindMatrices"] =
            writeInverseBinds(state.document, skin.inverseBinds);
        state.document.isChanged = true;
    }
    state.model.skeleton = valueOrRefuse(Skeleton::create(std::move(nodes), std::move(skins)));
    addInstances(state);
}

} // namespace rigscope::gltf
