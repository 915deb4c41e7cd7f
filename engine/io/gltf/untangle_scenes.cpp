#include "engine/io/gltf/untangle_scenes.h"

namespace rigscope::gltf {
namespace {

std::vector<bool> reachedFrom(const Json& nodes, std::vector<int> open) {
    std::vector<bool> isReached(nodes.size());
    while (!open.empty()) {
        const int node = open.back();
        open.pop_back();
        if (isReached[node]) continue;
        isReached[node] = true;
        for (const int child : member(nodes[node], "children")) open.push_back(child);
    }
    return isReached;
}

} // namespace

std::optional<int> untangleScenes(Document& document) {
    Json& json = document.json;
    if (member(json, "scenes").size() < 2 || !json.contains("nodes")) return {};
    const auto rootsOf = [](const Json& scene) { return scene.value("nodes", std::vector<int>()); };
    std::vector<int> allRoots;
    for (const Json& scene : json["scenes"]) std::ranges::copy(rootsOf(scene), back_inserter(allRoots));
    const std::vector<bool> isInAScene = reachedFrom(json["nodes"], allRoots);
    const std::vector<bool> isShown = reachedFrom(json["nodes"], rootsOf(json["scenes"][json.value("scene", 0)]));

    std::optional<int> first;
    std::vector<bool> isPlaced = isShown;
    for (std::size_t index = 0; index < isShown.size(); ++index) {
        Json& node = json["nodes"][index];
        if (isShown[index] || !isInAScene[index] || !node.contains("children")) continue;
        std::erase_if(node["children"].get_ref<Json::array_t&>(), [&](int child) {
            const bool isTaken = isPlaced[child];
            isPlaced[child] = true;
            if (isTaken && !first) first = child;
            return isTaken;
        });
        if (node["children"].empty()) node.erase("children");
    }
    document.isChanged |= first.has_value();
    return first;
}

} // namespace rigscope::gltf
