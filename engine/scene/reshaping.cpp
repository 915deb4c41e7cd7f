#include "engine/scene/reshaping.h"

namespace rigscope {

ModelRecipe renamesOnly(ModelRecipe recipe) {
    for (ModelEdit& edit : recipe) edit.isOff |= !std::holds_alternative<RenameBones>(edit);
    return recipe;
}

Reshaping::Reshaping(const ModelPtr& authored, const ModelRecipe& recipe, std::span<const ClipSource> sources)
    : nodes(authored->skeleton.size(), noNode) {
    Model whole = authored->share();
    // A node's place in its file tells it after the edits. Only glTF gives every node one.
    std::vector<Node> numbered(whole.skeleton.nodes().begin(), whole.skeleton.nodes().end());
    std::vector<int> authoredNodes(numbered.size());
    for (int node = 0; node < std::ssize(numbered); ++node) {
        if (!whole.original) numbered[node].sourceIndex = node;
        authoredNodes[numbered[node].sourceIndex] = node;
    }
    // Neither that number nor a name is part of what makes a skeleton or a clip valid.
    if (!whole.original)
        whole.skeleton =
            Skeleton::create(std::move(numbered), {whole.skeleton.skins().begin(), whole.skeleton.skins().end()})
                .value();
    for (const ClipSource& source : sources.subspan(1))
        for (int index = 0; index < source.clipCount; ++index) {
            const Clip& clip = (*source.bound)[index];
            whole.clips.add(clip.onSkeleton(whole.skeleton).value());
        }

    all = applyRecipe(recipe, std::make_shared<const Model>(std::move(whole)));
    Model character = all.model->share();
    character.clips = {};
    for (int clip = 0; clip < authored->clips.size(); ++clip) character.clips.add(all.model->clips[clip]);
    for (int node = 0; node < character.skeleton.size(); ++node)
        if (const int place = character.skeleton.node(node).sourceIndex; place >= 0) nodes[authoredNodes[place]] = node;
    own = std::make_shared<const Model>(std::move(character));
}

} // namespace rigscope
