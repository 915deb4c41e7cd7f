#include "engine/edit/rename_bones.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Takes back the renames that would give two nodes one name. That may make another one clash in its turn.
void dropClashes(const Skeleton& skeleton, std::map<int, std::string>& renames, std::vector<Error>& skipped) {
    for (bool dropped = true; dropped;) {
        std::map<std::string, int> uses;
        for (int node = 0; node < skeleton.size(); ++node)
            if (!skeleton.node(node).hidden) ++uses[renames.contains(node) ? renames[node] : skeleton.node(node).name];
        dropped =
            0 < std::erase_if(renames, [&](const auto& rename) {
                if (uses[rename.second] == 1) return false;
                skipped.push_back({fmt::format("'{}' cannot be renamed to '{}', which is the name of another node",
                                               skeleton.label(rename.first), rename.second)});
                return true;
            });
    }
}

} // namespace

Model applyEdit(const RenameBones& edit, const Model& model, std::vector<Error>& skipped) {
    const Skeleton& skeleton = model.skeleton;
    std::map<int, std::string> renames;
    for (const auto& [from, to] : edit.names) {
        const std::optional<int> node = findLabelled(skeleton, from);
        if (to.empty())
            skipped.push_back({fmt::format("'{}' cannot be given an empty name", from)});
        else if (node)
            renames[*node] = to;
        else if (!skeleton.find(to)) // Otherwise the source has been given that name since.
            skipped.push_back({fmt::format("there is no bone '{}' to rename to '{}'", from, to)});
    }
    dropClashes(skeleton, renames, skipped);

    std::vector<Node> nodes(skeleton.nodes().begin(), skeleton.nodes().end());
    for (const auto& [node, name] : renames) nodes[node].name = name;
    // Names are no part of what makes a skeleton or a clip valid, so neither can fail.
    Model renamed = model.share();
    renamed.skeleton = Skeleton::create(std::move(nodes), {skeleton.skins().begin(), skeleton.skins().end()}).value();
    renamed.clips = {};
    for (const Clip& clip : model.clips) renamed.clips.add(clip.onSkeleton(renamed.skeleton).value());
    return renamed;
}

} // namespace rigscope
