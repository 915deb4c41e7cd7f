#include "engine/anim/clip_set.h"

#include <algorithm>

namespace rigscope {

int ClipSet::add(Clip clip) {
    byName_[clip.name()].push_back(size());
    clips_.push_back(std::move(clip));
    return size() - 1;
}

std::optional<int> ClipSet::find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? std::nullopt : std::optional(found->second.front());
}

std::optional<int> ClipSet::find(const ClipOrigin& origin) const {
    const auto found = std::ranges::find(clips_, origin, &Clip::origin);
    return found == clips_.end() ? std::nullopt : std::optional(static_cast<int>(found - clips_.begin()));
}

int ClipSet::countNamed(std::string_view name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? 0 : static_cast<int>(found->second.size());
}

std::vector<std::string> ClipSet::names() const {
    std::vector<std::string> names;
    names.reserve(clips_.size());
    for (const Clip& clip : clips_) names.push_back(clip.name());
    return names;
}

std::vector<bool> animatedNodes(const Skeleton& skeleton, const ClipSet& clips) {
    std::vector<bool> animated(skeleton.size());
    for (const Clip& clip : clips)
        if (clip.fits(skeleton))
            for (const Channel& channel : clip.channels()) animated[channel.node] = true;
    return animated;
}

std::vector<int> jointOrder(const Skeleton& skeleton, const ClipSet& clips, int skin) {
    if (skin >= 0 && skin < std::ssize(skeleton.skins())) return skeleton.skins()[skin].joints;
    if (skin != 0) return {};

    // Walking backwards leaves each list of children last to first, which is the order that the stack wants.
    const std::vector<bool> animated = animatedNodes(skeleton, clips);
    std::vector<std::vector<int>> children(skeleton.size());
    std::vector<int> stack;
    for (int node = skeleton.size() - 1; node >= 0; --node) {
        const int parent = skeleton.node(node).parent;
        if (animated[node] || !children[node].empty()) (parent == noNode ? stack : children[parent]).push_back(node);
    }
    std::vector<int> order;
    while (!stack.empty()) {
        const int node = stack.back();
        stack.pop_back();
        if (!skeleton.node(node).hidden) order.push_back(node);
        stack.insert(stack.end(), children[node].begin(), children[node].end());
    }
    return order;
}

} // namespace rigscope
