#include "engine/io/importer/fbx/import_steps.h"
#include "engine/io/importer/fbx/visibility.h"

namespace rigscope::fbx {
namespace {

/// A clip whose channels still go by the file's models, because hidden nodes are not known until all are baked.
struct BakedTake {
    DraftClip clip;
    std::vector<std::pair<int, Curve>> stretches = {};
    std::map<int, Curve> visibilities = {}; ///< Of the meshes that it shows otherwise than the rest pose.
};

Curve visibilityOf(const Import& state, int index, const Take& take) {
    // In Blender, hiding an armature leaves its meshes in view.
    return bakeVisibility(state.nodes, index, take, !state.draft.source.generator.starts_with("Blender"));
}

bool hasMesh(const Import& state, int index) {
    return !state.nodes[index].model->parts("Geometry", "Mesh").empty();
}

/// A mesh whose visibility is keyed gets a node of its own for that, so that its model's transform stays as it is.
int addMeshNode(Import& state, int index, const std::vector<BakedTake>& takes) {
    const int own = state.draftNodes[index];
    if (!hasMesh(state, index)) return own;
    const glm::vec3 atRest = sampleVector(visibilityOf(state, index, Take()), 0);
    if (std::ranges::none_of(takes, [&](const BakedTake& take) { return take.visibilities.contains(index); }))
        return atRest.x == 0 ? noNode : own;
    std::vector<Node>& nodes = state.draft.nodes;
    nodes.push_back({nodes[own].name + "_visibility", own, {.scale = atRest}, std::exchange(nodes[own].morphs, {})});
    return static_cast<int>(nodes.size()) - 1;
}

BakedTake bakeTake(const Import& state, const Take& take) {
    BakedTake result{{take.name, take.duration}};
    std::vector<BakedNode> nodes = bakeNodes(state.nodes, take);
    for (int index = 0; index < std::ssize(nodes); ++index) {
        std::vector<DraftChannel>& channels = result.clip.channels;
        if (BakedNode& node = nodes[index]; node.isKeyed) {
            channels.push_back({index, Property::translation, std::move(node.translation)});
            channels.push_back({index, Property::rotation, std::move(node.rotation)});
            channels.push_back({index, Property::scale, std::move(node.scale)});
            result.stretches.emplace_back(index, std::move(node.stretch));
        }
        if (hasMesh(state, index))
            if (Curve shown = visibilityOf(state, index, take);
                shown.values != visibilityOf(state, index, Take()).values)
                result.visibilities.emplace(index, std::move(shown));
        if (Curve weights = bakeMorphWeights(state.shapes[index], take); !weights.times.empty())
            channels.push_back({index, Property::weights, std::move(weights)});
    }
    return result;
}

void addDraftNodes(Import& state, const std::vector<BakedTake>& takes) {
    const std::vector<BakedNode> rest = bakeNodes(state.nodes, Take());
    std::vector<bool> stretched(rest.size());
    for (const BakedTake& take : takes)
        for (const auto& [index, stretch] : take.stretches)
            if (!stretch.times.empty()) stretched[index] = true;

    std::vector<Node>& nodes = state.draft.nodes;
    for (int index = 0; index < std::ssize(rest); ++index) {
        const Object& model = *state.nodes[index].model;
        const BakedNode& baked = rest[index];
        int parent = state.nodes[index].parent < 0 ? noNode : state.draftNodes[state.nodes[index].parent];
        if (stretched[index] || !baked.stretch.times.empty()) {
            const glm::vec3 scale = baked.stretch.times.empty() ? glm::vec3(1) : sampleVector(baked.stretch, 0);
            nodes.push_back({model.name + "_stretch", parent, {.scale = scale}, {}, true});
            parent = static_cast<int>(nodes.size()) - 1;
        }
        state.draftNodes.push_back(static_cast<int>(nodes.size()));
        state.draftNodeOf.try_emplace(&model, state.draftNodes.back());
        nodes.push_back({model.name,
                         parent,
                         {sampleVector(baked.translation, 0), baked.rotation.rotation(0), sampleVector(baked.scale, 0)},
                         morphSlotsOf(state.shapes[index]),
                         false,
                         index});
        state.meshNodes.push_back(addMeshNode(state, index, takes));
    }
}

} // namespace

void importHierarchy(Import& state) {
    for (const SceneNode& node : state.nodes) state.shapes.push_back(shapeChannelsOf(*node.model));
    for (const Object* stack : state.document.all("AnimationStack"))
        state.takeSpans.push_back(spanOf(state.document, *stack));
    std::vector<BakedTake> takes;
    for (const Object* stack : state.document.all("AnimationStack")) {
        const Take take(state.document, *stack);
        // Exporters leave empty takes behind, such as Mixamo's "Take 001".
        if (take.curves.empty()) continue;
        takes.push_back(bakeTake(state, take));
        noteTakeFeatures(state, take);
    }
    addDraftNodes(state, takes);

    for (BakedTake& take : takes) {
        for (DraftChannel& channel : take.clip.channels) {
            const bool goesWithMesh = channel.property == Property::weights && state.meshNodes[channel.node] != noNode;
            channel.node = (goesWithMesh ? state.meshNodes : state.draftNodes)[channel.node];
        }
        for (auto& [index, shown] : take.visibilities)
            take.clip.channels.push_back({state.meshNodes[index], Property::scale, std::move(shown)});
        for (auto& [index, stretch] : take.stretches) {
            const int parent = state.draft.nodes[state.draftNodes[index]].parent;
            if (parent == noNode || !state.draft.nodes[parent].hidden) continue;
            if (stretch.times.empty()) stretch = {Interpolation::linear, 3, {0}, {1, 1, 1}};
            take.clip.channels.push_back({parent, Property::scale, std::move(stretch)});
        }
        if (!take.clip.channels.empty()) state.draft.clips.push_back(std::move(take.clip));
    }
}

} // namespace rigscope::fbx
