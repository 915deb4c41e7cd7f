#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"

#include <algorithm>
#include <numeric>

namespace rigscope {

Result<Model> applyEdit(const UniqueNames& edit, const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const std::size_t room = edit.significantBytes > 0 ? edit.significantBytes : std::string::npos;
    const auto keyOf = [&](std::string name) {
        name = name.substr(0, room);
        if (edit.ignoresPunctuation)
            std::erase_if(name, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; });
        return name;
    };
    std::set<std::string> taken;
    for (const Node& node : skeleton.nodes()) taken.insert(keyOf(node.name));
    taken.insert("");

    // Joints choose first, since clips and games look for them.
    std::vector<int> order(skeleton.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](int node) { return skeleton.isJoint(node); });
    edits::Rework rework(model);
    std::set<std::string> ofJoints{""};
    for (const int node : order) {
        std::string& name = rework.nodes[node].name;
        const bool isJoint = skeleton.isJoint(node);
        if (isJoint ? ofJoints.insert(keyOf(name)).second : name.empty() || !ofJoints.contains(keyOf(name))) continue;
        std::string stem = name.empty() ? "joint" : name;
        for (int number = name.empty() ? 0 : 2; !taken.insert(keyOf(name)).second; ++number) {
            const std::string suffix = fmt::format("_{}", number);
            // Shortened by whole characters, so that the number counts.
            while (!stem.empty() && stem.size() + suffix.size() > room)
                for (bool continues = true; continues && !stem.empty(); stem.pop_back())
                    continues = (static_cast<unsigned char>(stem.back()) & 0xC0U) == 0x80U;
            if (suffix.size() > room) return fail("{} bytes are too few to tell the bones apart", room);
            name = stem + suffix;
        }
    }
    return std::move(rework).finish();
}

} // namespace rigscope
