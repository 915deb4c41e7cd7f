#include "engine/core/limits.h"
#include "engine/io/importer/fbx/import_steps.h"
#include "engine/io/refusal.h"

namespace rigscope::fbx {
namespace {

/// A clip whose channels still go by the file's models, because hidden nodes are not known until all are baked.
struct BakedTake {
    DraftClip clip;
    std::vector<std::pair<int, Curve>> stretches = {};
};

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
    }
}

} // namespace

void importHierarchy(Import& state) {
    for (const SceneNode& node : state.nodes) state.shapes.push_back(shapeChannelsOf(*node.model));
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
        for (DraftChannel& channel : take.clip.channels) channel.node = state.draftNodes[channel.node];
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
